import pytest
from django.urls import reverse

from tests.support.banks import bring_in, numbered, record
from tools.study import attempts, editing
from tools.study.models import Attempt
from tools.study.saving import NewQuestion, save_test


@pytest.fixture
def attempt(student):
    return attempts.start_practice(student, bring_in(student, numbered(3)).collection)


def choose(client, attempt, position, *texts):
    options = attempt.items.get(position=position).options
    url = reverse("study:answer", args=[attempt.pk, position])
    return client.post(url, {"option": [options.index(text) for text in texts]})


def test_an_answer_brings_the_explanation_and_the_source(signed_in, attempt):
    assert "Sekret" not in signed_in.get(attempt.get_absolute_url()).text
    page = choose(signed_in, attempt, 0, "zła").text
    assert "Not this time." in page
    assert "Sekret z wyjaśnienia 0." in page and "Sekret z cytatu 0." in page
    assert attempt.items.first().citation.url in page
    assert "Sekret z wyjaśnienia 1." not in page


def test_the_last_answer_gives_the_score(signed_in, attempt):
    for position, text in enumerate(["dobra", "zła", "dobra"]):
        choose(signed_in, attempt, position, text)
    page = signed_in.get(attempt.get_absolute_url()).text
    assert "Right answers: 2 of 3" in page and "66%" in page


def test_the_first_answer_stands_and_practice_carries_on_from_it(signed_in, attempt):
    choose(signed_in, attempt, 0, "zła")
    assert "Not this time." in choose(signed_in, attempt, 0, "dobra").text
    page = signed_in.get(reverse("study:practise", args=[attempt.test_id]), follow=True)
    assert "Question 2 of 3" in page.text
    assert Attempt.objects.count() == 1


@pytest.mark.parametrize(
    ("texts", "is_right"), [("xz", True), ("x", False), ("xyz", False), ("y", False)]
)
def test_several_keys_must_all_be_chosen_and_nothing_else(student, signed_in, texts, is_right):
    test = bring_in(student, [record(options="xyz", keys=(0, 2))]).collection
    attempt = attempts.start_practice(student, test)
    assert 'type="checkbox"' in signed_in.get(attempt.get_absolute_url()).text
    choose(signed_in, attempt, 0, *texts)
    assert attempt.items.get().is_correct is is_right


@pytest.mark.parametrize("option", [[], ["4"], ["-1"], ["x"], ["²"], ["9" * 5000]])
def test_what_is_no_option_is_refused_and_costs_no_answer(signed_in, attempt, option):
    response = signed_in.post(reverse("study:answer", args=[attempt.pk, 0]), {"option": option})
    assert response.status_code == 400
    assert attempt.items.first().answered_at is None


@pytest.mark.parametrize("position", [3, 10**30])
def test_a_question_beyond_the_end_is_not_found(signed_in, attempt, position):
    url = reverse("study:answer", args=[attempt.pk, position])
    assert signed_in.post(url, {"option": 0}).status_code == 404


def test_finishing_early_scores_what_was_answered(signed_in, attempt):
    choose(signed_in, attempt, 0, "dobra")
    page = signed_in.post(reverse("study:attempt_end", args=[attempt.pk]), follow=True)
    assert "Right answers: 1 of 1" in page.text


def test_finishing_before_any_answer_leaves_no_result(signed_in, attempt):
    response = signed_in.post(reverse("study:attempt_end", args=[attempt.pk]))
    assert response.url == reverse("study:tests")
    assert not Attempt.objects.exists()


def test_practice_draws_a_part_of_a_large_bank(student):
    attempt = attempts.start_practice(student, bring_in(student, numbered(230)).collection)
    assert len({item.stem for item in attempt.items.all()}) == attempt.total == 200


def test_two_quizzes_share_no_state(student, room, signed_in):
    questions = [NewQuestion("Ile jam?", ["dwie", "cztery"], (1,))]
    for option, verdict in [(1, "right"), (0, "wrong")]:
        quiz = save_test(
            user=student, room=room, title="Quiz", questions=questions, origin="model", kind="quiz"
        )
        page = signed_in.post(reverse("study:quiz_answer", args=[quiz.pk, 0]), {"option": option})
        assert f'data-feedback="{verdict}"' in page.text


def test_a_correction_reaches_the_questions_that_are_still_to_be_asked(signed_in, attempt):
    choose(signed_in, attempt, 0, "dobra")
    shown = attempt.items.get(position=1).options
    for question in attempt.test.questions.all():
        new = NewQuestion("Dawka?", ("dobra", "0,5 mg", "gorsza", "najgorsza"), (1,))
        editing.edit_question(question, new)
    answered, waiting, _last = attempt.items.all()
    assert (answered.answer, waiting.answer) == ("dobra", "0,5 mg")
    assert waiting.options == [option.replace("zła", "0,5 mg") for option in shown]


def test_a_correction_that_names_letters_puts_the_options_in_order(attempt):
    options = ["dobra", "zła", "gorsza", "A i B"]
    editing.edit_question(attempt.test.questions.first(), NewQuestion("Które?", options, (3,)))
    assert attempt.items.first().options == options
