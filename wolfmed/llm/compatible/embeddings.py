from wolfmed.llm.compatible.connection import connection
from wolfmed.llm.errors import BadReply


def embed(base_url: str, api_key: str, model: str, texts: list[str]) -> list[list[float]]:
    with connection(base_url, api_key) as client:
        try:
            # The SDK's default, base64, is not understood by every server.
            reply = client.embeddings.create(model=model, input=texts, encoding_format="float")
            return [item.embedding for item in sorted(reply.data, key=lambda item: item.index)]
        except (AttributeError, TypeError, ValueError) as error:
            # The SDK passes on whatever came with HTTP 200, unchecked.
            raise BadReply("the reply held no embeddings") from error
