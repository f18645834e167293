"""Strict loopback stand-ins for model services, spoken to through the real SDKs.

def test_answer(gemini):
    gemini.script(replies.call("search", query="serce"), replies.text("Four chambers."))
    ...
    assert "serce" in gemini.requests[0].prompt
"""

from tests.support.standin import replies
from tests.support.standin.compatible import CompatibleStandIn
from tests.support.standin.gemini import GeminiStandIn

__all__ = ["CompatibleStandIn", "GeminiStandIn", "replies"]
