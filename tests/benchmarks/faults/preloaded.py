"""What every server process imports. It opens no database and starts no thread."""

import importlib

import django

django.setup()
for name in (
    "wolfmed.urls",
    "rag.mcp.endpoint",
    "wolfmed.ops.embedded_workers",
    "uvicorn",
    "google.genai",
):
    importlib.import_module(name)
