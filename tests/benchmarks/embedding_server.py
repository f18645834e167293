"""Serves a sentence-transformers model on loopback, in the OpenAI-compatible way.

Run it from an environment of its own: python tests/benchmarks/embedding_server.py MODEL PORT
"""

import json
import sys
from functools import cache
from http.server import BaseHTTPRequestHandler, HTTPServer


def serve(name, port):
    # Only the benchmark's own environment has it.
    from sentence_transformers import SentenceTransformer

    model = SentenceTransformer(name, device="cpu")
    embed = cache(lambda text: model.encode(text).tolist())

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            texts = json.loads(self.rfile.read(int(self.headers["Content-Length"])))["input"]
            data = [{"index": index, "embedding": embed(text)} for index, text in enumerate(texts)]
            body = json.dumps({"object": "list", "model": name, "data": data}).encode()
            self.send_response(200)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *args):
            pass

    print(f"Serving {name} at http://127.0.0.1:{port}/v1", flush=True)
    HTTPServer(("127.0.0.1", port), Handler).serve_forever()


if __name__ == "__main__":
    serve(sys.argv[1], int(sys.argv[2]))
