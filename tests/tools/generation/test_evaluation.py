from resources.registry import access_resource
from tests.support.tools import Faulty, context_of
from tools.generation.evaluation import evaluate_questions, question_rows


def test_the_quantities_tell_a_model_s_drafts_from_the_test(gemini, student, room):
    gemini.responder = Faulty()
    chapters = [access_resource(None, f"docs://{n}.md") for n in ("oddychanie", "anatomia-serca")]
    context = context_of(student, room)
    result = evaluate_questions(context.model, chapters, context.reporter, count=30)
    assert result.delivered == 30 < result.drafted
    assert 0.7 < result.passed["quote"] < 1 and 0.7 < result.passed["second_reading"] < 1
    assert result.longest_in_drafts > 0.4 and result.longest_in_test <= 0.3
    assert result.requests == len(gemini.requests + gemini.readings) and result.input_tokens > 0
    assert "30/30" in question_rows(result).values()
