from google.genai import types

from wolfmed.llm.gemini.connection import connection

DIMENSIONS = 768


def embed(model: str, texts: list[str]) -> list[list[float]]:
    # A plain list of strings would be read as one input, and give one vector.
    contents: list[types.ContentUnion] = [
        types.Content(parts=[types.Part(text=text)]) for text in texts
    ]
    config = types.EmbedContentConfig(output_dimensionality=DIMENSIONS)
    with connection() as client:
        reply = client.models.embed_content(model=model, contents=contents, config=config)
    return [embedding.values or [] for embedding in reply.embeddings or []]
