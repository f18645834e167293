import json

from asgiref.sync import async_to_sync


def parse_sse(text):
    """Each block as a dict of its fields, with `data` decoded."""
    blocks = [
        dict(line.split(": ", 1) for line in block.splitlines())
        for block in text.split("\n\n")
        if block
    ]
    return [b | {"data": json.loads(b["data"])} if "data" in b else b for b in blocks]


@async_to_sync
async def read_stream(response):
    return b"".join([chunk async for chunk in response.streaming_content]).decode()
