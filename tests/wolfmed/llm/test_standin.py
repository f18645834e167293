"""Other tests mean something only if the stand-in refuses what the live service does."""

import httpx2
import pytest

from tests.support.standin import replies

ASK = {"role": "user", "parts": [{"text": "Hello"}]}
ANSWER = {"functionResponse": {"name": "search", "response": {"output": 1}}}
CALL = {"functionCall": {"name": "search", "args": {}}}


def post(gemini, body, version="v1beta"):
    url = f"{gemini.url}/{version}/models/gemini-3.8-flash:generateContent"
    with httpx2.Client(trust_env=False) as client:
        return client.post(url, json=body, headers={"x-goog-api-key": gemini.key})


def turn(role, *parts):
    return {"role": role, "parts": list(parts)}


def with_schema(schema):
    config = {"responseMimeType": "application/json", "responseJsonSchema": schema}
    return {"generationConfig": config}


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"contents": [ASK, turn("model", {"text": "Hi"})]}, "end with a model turn"),
        ({"contents": [ASK, turn("function", ANSWER)]}, "Role 'function'"),
        ({"contents": [ASK, turn("model", CALL), turn("user", ANSWER)]}, "thought_signature"),
        ({"contents": [ASK, turn("model", CALL | {"thoughtSignature": "AAAA"}), ASK]}, "Corrupted"),
        ({"toolConfig": {"functionCallingConfig": {"mode": "ANY"}}}, "without declarations"),
        ({"generationConfig": {"presencePenalty": 1}}, "Penalty"),
        ({"generationConfig": {"thinkingConfig": {"thinking_level": "minimal"}}}, "Thinking"),
        (with_schema({"properties": {"a": {"maxItems": 4}}}), "maxItems"),
        (with_schema({"$ref": "#/$defs/A", "title": "A"}), "sibling"),
    ],
)
def test_a_faulty_request_is_refused(gemini, body, cause):
    response = post(gemini, {"contents": [ASK]} | body)
    assert response.status_code == 400
    assert cause in response.json()["error"]["message"]


def test_an_unanswered_call_is_refused(gemini):
    gemini.script(replies.call("search"))
    signed = post(gemini, {"contents": [ASK]}).json()["candidates"][0]["content"]
    assert "must be answered" in post(gemini, {"contents": [ASK, signed, ASK]}).text


def test_another_api_version_is_not_found(gemini):
    assert post(gemini, {"contents": [ASK]}, "v1").status_code == 404
