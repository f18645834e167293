CHECKED_AGAINST_THE_SOURCE = ("quote", "right_answer", "back")


def with_added(reply, text):
    """A stand-in's JSON reply, with the text after each of its own sentences."""
    if isinstance(reply, dict):
        return {
            key: each if key in CHECKED_AGAINST_THE_SOURCE else with_added(each, text)
            for key, each in reply.items()
        }
    if isinstance(reply, list):
        return [with_added(each, text) for each in reply]
    return f"{reply} {text}" if isinstance(reply, str) and " " in reply else reply
