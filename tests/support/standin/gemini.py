"""Gemini's v1beta API on loopback."""

import base64
import json
import re
import secrets

from tests.support.standin import gemini_rules as rules
from tests.support.standin.server import SeenRequest, StandIn, all_text, require
from tests.support.standin.stores import Stores

GENERATE = re.compile(r"/v1beta/models/([^/:]+):(generateContent|streamGenerateContent\?alt=sse)")
EMBED = re.compile(r"/v1beta/models/[^/:]+:batchEmbedContents")
SIGNATURE = re.compile(rb'"thoughtSignature":\s*"([^"]+)"')
BAD_KEY = "API key not valid. Please pass a valid API key."
STATUS_NAMES = {
    400: "INVALID_ARGUMENT",
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    429: "RESOURCE_EXHAUSTED",
    503: "UNAVAILABLE",
}


class GeminiStandIn(StandIn):
    @property
    def environment(self):
        """Variables that point a server or a command at this stand-in."""
        return {
            "GOOGLE_API_KEY": self.key,
            "GOOGLE_GEMINI_BASE_URL": self.url,
            "WOLFMED_MODEL_BACKOFF_MS": "1",
        }

    @property
    def settings(self):
        return {
            "GEMINI_API_KEY": self.key,
            "GEMINI_BASE_URL": self.url,
            "WOLFMED_MODEL_BACKOFF_MS": 1,
        }

    def reset(self):
        super().reset()
        self._signatures = set()
        self.stores = Stores(self)

    def route(self, http):
        is_upload = http.path.startswith("/session/")
        require(is_upload or http.headers.get("x-goog-api-key") == self.key, BAD_KEY)
        if "/fileSearchStores" in http.path:
            self.stores.route(http)
        elif EMBED.fullmatch(http.path):
            inputs = json.loads(http.body)["requests"]
            require(len(inputs) <= 100, "At most 100 requests can be in one batch.")
            self.answer_embeddings(http, [all_text(each["content"]["parts"]) for each in inputs])
        else:
            self._generate(http)

    def embeddings_body(self, vectors):
        return {"embeddings": [{"values": vector} for vector in vectors]}

    def _generate(self, http):
        match = GENERATE.fullmatch(http.path)
        require(match, f"Not found: {http.path}", 404)
        require(match[1].startswith("gemini-"), f"models/{match[1]} is not found.", 404)
        body = rules.camel_cased(json.loads(http.body))
        rules.check_request(body, self._signatures)
        request = parse(match[1], body, streamed=match[2].startswith("stream"))
        if request.file_search:
            self.stores.check_search(request.file_search)
        self.answer(http, request)

    def send_raw(self, http, raw):
        self._signatures.update(rules.decode(s.decode()) for s in SIGNATURE.findall(raw.body))
        http.send_raw(raw)

    def send_turn(self, http, request, turn, chunks):
        last_parts = self._closing_parts(turn)

        def events():
            # Each grounding chunk is sent once, and all but the last come with the text.
            unsent = list((turn.grounding or {}).get("groundingChunks", []))
            for chunk in chunks:
                early = {"groundingChunks": [unsent.pop(0)]} if len(unsent) > 1 else None
                yield response(request, turn, [{"text": chunk}], None, early)
            if turn.reason:
                rest = turn.grounding and turn.grounding | {"groundingChunks": unsent}
                yield response(request, turn, last_parts, turn.reason, rest)

        if request.streamed:
            http.send_events(events(), drop_connection=turn.drops_connection)
        elif not turn.drops_connection:
            parts = [{"text": text}] if (text := "".join(chunks)) else []
            http.send_json(response(request, turn, parts + last_parts, turn.reason, turn.grounding))

    def _closing_parts(self, turn):
        """As recorded: only the first call is signed, or else an empty last text."""
        parts = [
            {"functionCall": {"name": name, "args": arguments, "id": secrets.token_hex(4)}}
            for name, arguments in turn.calls
        ] or [{"text": ""}]
        # The first bytes differ between standard and URL-safe base64.
        signature = b"\xfb\xff\xfe" + secrets.token_bytes(16)
        self._signatures.add(signature)
        parts[0]["thoughtSignature"] = base64.b64encode(signature).decode()
        return parts

    def send_failure(self, http, failure):
        details = []
        if failure.message == BAD_KEY:
            details.append(detail("ErrorInfo", reason="API_KEY_INVALID"))
        if failure.quota:
            quota = f"GenerateRequests{failure.quota}PerProjectPerModel-FreeTier"
            details.append(detail("QuotaFailure", violations=[{"quotaId": quota}]))
            details.append(detail("RetryInfo", retryDelay=f"{failure.retry_after}s"))
        error = {
            "code": failure.status,
            "message": failure.message,
            "status": STATUS_NAMES.get(failure.status, "INTERNAL"),
        }
        http.send_json({"error": error | ({"details": details} if details else {})}, failure.status)


def detail(kind, **fields):
    return {"@type": f"type.googleapis.com/google.rpc.{kind}", **fields}


def response(request, turn, parts, reason, grounding):
    candidate = {"content": {"role": "model", "parts": parts}, "index": 0}
    if grounding:
        candidate["groundingMetadata"] = grounding
    return {
        "candidates": [candidate | ({"finishReason": reason} if reason else {})],
        "usageMetadata": {
            "promptTokenCount": len(request.text) // 4 + 1,
            "candidatesTokenCount": len("".join(turn.chunks)) // 4 + 1,
        },
        "modelVersion": request.model,
    }


def parse(model, body, *, streamed):
    contents = body["contents"]
    system = all_text(rules.parts_with("text", body.get("systemInstruction", {})))
    said = [rules.parts_with("text", content) for content in contents if content["role"] == "user"]
    sent = [
        [part.get("text"), part.get("functionCall"), part.get("functionResponse")]
        for content in contents
        for part in content["parts"]
    ]
    tools = [declaration["name"] for declaration in rules.declarations(body)]
    return SeenRequest(
        model=model,
        system=system,
        prompt=all_text(next(filter(None, reversed(said)), "")),
        text=all_text([system, sent]),
        tools=tools,
        may_call_tools=bool(tools) and rules.calling_config(body).get("mode") != "NONE",
        schema=body.get("generationConfig", {}).get("responseJsonSchema"),
        tool_results=[
            {"name": answer["name"], "id": answer.get("id"), **answer["response"]}
            for answer in rules.parts_with("functionResponse", contents[-1])
        ],
        streamed=streamed,
        body=body,
        file_search=next(
            (t["fileSearch"] for t in body.get("tools", []) if "fileSearch" in t), None
        ),
    )
