import json

from resources.citations.claims.evaluation import evaluate_claims, load_samples
from tests.support.standin import replies
from wolfmed.llm.client import ModelClient
from wolfmed.llm.providers import get_provider


def test_the_samples_show_what_a_reader_that_passes_everything_lets_through(gemini):
    result = evaluate_claims(ModelClient(get_provider()), load_samples(100))
    assert (result.true_claims, result.false_claims, result.unchecked) == (100, 100, 0)
    assert result.false_supported == 100 - result.false_doubted_by_code <= 60
    assert result.true_doubted == result.true_doubted_by_code <= 5
    for request in gemini.readings:
        quotes = [claim["quotes"][0]["text"] for claim in json.loads(request.prompt)["claims"]]
        assert len(quotes) == len(set(quotes))


def test_neither_doubting_everything_nor_failing_scores_well(gemini):
    gemini.reader = replies.reading("")
    assert evaluate_claims(ModelClient(get_provider()), load_samples(3)).true_doubted == 3
    gemini.reader = replies.http_error(400)
    result = evaluate_claims(ModelClient(get_provider()), load_samples(3))
    assert result.unchecked >= 3 and result.error
