"""Prompts, and stand-in answers that cite what they were given."""

import re
import uuid

from rag.prompt.resolving import resolve_prompt
from rag.runs.starting import submit_prompt
from resources.text.sentences import sentence_spans
from tests.support.people import run_queued_jobs
from tests.support.standin import replies
from tests.support.tutor import tutor


def submit(user, room, text, *, thread=None, **references):
    prompt = resolve_prompt(user=user, room=room, text=text, **references)
    thread_id = thread.pk if thread else uuid.uuid4()
    return submit_prompt(
        user=user, room=room, thread_id=thread_id, prompt=prompt, submission=uuid.uuid4()
    )


def ask(user, room, text, **options):
    """Submit the prompt, work it off and give the ended run."""
    run = submit(user, room, text, **options)
    run_queued_jobs()
    run.refresh_from_db()
    return run


def cited_answer(request):
    """A sentence from each document in the prompt, with a true marker."""
    first_passages = r"<document [^>]*>\n((?:<passage .*?</passage>\n)+)"
    claims = []
    for passages in re.findall(first_passages, request.prompt, re.S):
        sentences = (
            (number, text[start:end])
            for number, text in re.findall(r'id="(\d+)"[^>]*>\n(.*?)\n</passage>', passages, re.S)
            for start, end in sentence_spans(text)
            if text[start].isalpha() and text[end - 1] == "." and "\n" not in text[start:end]
        )
        if first := next(sentences, None):
            claims.append(f"{first[1]} [[{first[0]}: {first[1]}]]")
    return " ".join(claims[:3]) or "The sources do not say."


def sensible_model(request):
    """Calls the test tool when asked for questions, and otherwise answers from its passages."""
    if reply := tutor(request):
        return reply
    if request.tool_results:
        return "It is below."
    if asked := re.search(r"create (\d+) questions.*</request>", request.prompt, re.S):
        return replies.call("utworz_test", questionCount=int(asked[1]))
    return cited_answer(request)
