import re
from datetime import timedelta

import pytest
from django.db.models import F
from django.urls import reverse

from tests.support.banks import bring_in, numbered
from tests.support.people import client_of
from tests.support.reviewing import DOSE, add_test, sit
from tools.study import attempts
from tools.study.exams import Rules, start_exam
from tools.study.models import Attempt, AttemptItem

NEW = reverse("study:exam_new")
OWN = {"preset": "own", "questions": 50, "minutes": 10, "pass_percent": 70}


@pytest.fixture
def exam(student):
    bring_in(student, numbered(4))
    return start_exam(student, Rules("Próbny", 4, 10, 50))


def choose(client, exam, position, text, **clock):
    option = exam.items.get(position=position).options.index(text)
    return client.post(
        reverse("study:answer", args=[exam.pk, position]), {"option": option, **clock}
    )


def state(client, exam):
    return client.get(reverse("study:exam_state", args=[exam.pk])).json()


def minutes_of(exam):
    return round((exam.deadline - exam.started_at) / timedelta(minutes=1))


@pytest.mark.parametrize(("preset", "rules"), [("med14", (40, 60, 50)), ("lek", (200, 240, 56))])
def test_the_presets(student, signed_in, preset, rules):
    bring_in(student, numbered(210))
    signed_in.post(NEW, {"preset": preset})
    exam = Attempt.objects.get()
    assert (len({i.stem for i in exam.items.all()}), minutes_of(exam), exam.pass_percent) == rules


def test_an_own_exam_draws_on_the_chosen_tests_and_categories(student, stranger, signed_in):
    chosen = bring_in(student, numbered(3, "serce")).collection
    bring_in(student, numbered(2, "płuca") + numbered(9, "nerki"))
    bring_in(stranger, numbered(9, "płuca"))
    given = {**OWN, "questions": 10, "tests": chosen.pk, "categories": "płuca"}
    page = signed_in.post(NEW, given, follow=True)
    exam = Attempt.objects.get()
    assert sorted(item.category for item in exam.items.all()) == ["płuca"] * 2 + ["serce"] * 3
    assert (minutes_of(exam), exam.pass_percent) == (5, 70)
    assert "only 5 of the 10 questions" in page.text


@pytest.mark.parametrize(
    "bad", [{"questions": 0}, {"questions": 201}, {"minutes": ""}, {"tests": "x"}, {"preset": "?"}]
)
def test_bad_rules_start_nothing(student, signed_in, bad):
    bring_in(student, numbered(2))
    assert "errorlist" in signed_in.post(NEW, OWN | bad).text
    assert not Attempt.objects.exists()


def test_a_preset_ignores_what_is_left_in_the_hidden_own_rules(student, signed_in):
    bring_in(student, numbered(2))
    signed_in.post(NEW, {"preset": "lek", "questions": 999})
    assert Attempt.objects.get().title == "LEK"


@pytest.mark.parametrize("mode", ["exam", "practice"])
def test_nothing_sent_before_grading_depends_on_the_key(student, signed_in, exam, mode):
    attempt = exam if mode == "exam" else attempts.start_practice(student, student.tests.get())

    def all_that_is_sent(key):
        attempt.items.update(correct=[key], explanation=f"Bo {key}.")
        sent = [signed_in.get(attempt.get_absolute_url()).text]
        if mode == "exam":
            reply = choose(signed_in, exam, 0, "dobra")
            sent += [reply.status_code, reply.text, state(signed_in, exam)["answers"]]
            sent += [signed_in.get(reverse("study:tests")).text]
        return re.sub(r'\b[A-Za-z0-9]{64}\b|data-seconds="[\d.]+', "csrf", repr(sent))

    all_that_is_sent(0)
    first, *others = map(all_that_is_sent, range(4))
    assert others == [first] * 3
    assert "Sekret" not in first


def test_answers_and_flags_are_saved_as_given_and_seen_from_another_tab(student, signed_in, exam):
    choose(signed_in, exam, 1, "zła")
    choose(signed_in, exam, 1, "dobra")
    other_tab = client_of(student)
    other_tab.post(reverse("study:flag", args=[exam.pk, 1]), {"flagged": ""})
    now = state(other_tab, exam)
    key = exam.items.get(position=1).correct
    assert now["answers"][1] == {"position": 1, "chosen": key, "is_flagged": True}
    assert 590 < now["seconds"] <= 600
    assert other_tab.get(exam.get_absolute_url()).text.count(" checked") == 2


@pytest.mark.parametrize(("right", "verdict"), [(2, "Passed"), (1, "Not passed")])
def test_results_come_at_the_end_and_a_blank_is_wrong(signed_in, exam, right, verdict):
    for position in range(right):
        choose(signed_in, exam, position, "dobra")
    for _twice in range(2):
        page = signed_in.post(reverse("study:attempt_end", args=[exam.pk]), follow=True).text
    assert f"Right answers: {right} of 4" in page and verdict in page
    assert page.count("Sekret z wyjaśnienia") == 4
    assert choose(signed_in, exam, 3, "dobra").status_code == 409


@pytest.mark.parametrize(("score", "passed"), [(112, True), (111, False)])
def test_the_pass_mark_is_not_reached_by_rounding(score, passed):
    assert Attempt(total=200, score=score, pass_percent=56).passed is passed


def let_time_pass(**span):
    passed = timedelta(**span)
    Attempt.objects.update(started_at=F("started_at") - passed, deadline=F("deadline") - passed)
    AttemptItem.objects.update(answered_at=F("answered_at") - passed)


def result(client, exam):
    return client.post(reverse("study:attempt_end", args=[exam.pk]), follow=True).text


@pytest.mark.parametrize("seconds_left", ["", "-10", "nan", "inf", "-1e300", "x"])
def test_a_late_answer_is_refused_and_named(signed_in, exam, seconds_left):
    choose(signed_in, exam, 0, "dobra")
    let_time_pass(minutes=11)
    assert choose(signed_in, exam, 1, "dobra", seconds_left=seconds_left).status_code == 409
    page = result(signed_in, exam)
    assert "Question 2: your answer “dobra” was not counted, as it was given after" in page
    exam.refresh_from_db()
    assert (exam.score, exam.ended_at) == (1, exam.deadline)


def test_answers_given_in_time_count_whatever_was_opened_before_they_arrive(signed_in, exam):
    choose(signed_in, exam, 0, "zła", seconds_left=600)
    let_time_pass(days=2)
    pages = [reverse(f"study:{name}") for name in ("tests", "progress", "review")]
    for address in [*pages, exam.get_absolute_url()]:
        assert "Sekret" not in signed_in.get(address).text
    assert not state(signed_in, exam)["ended"]
    for position in range(3):
        assert choose(signed_in, exam, position, "dobra", seconds_left=5).status_code == 204
    page = result(signed_in, exam)
    assert "Right answers: 3 of 4" in page and "not counted" not in page
    assert not exam.owner.review_items.exists()


def test_no_clock_can_change_a_result_that_was_seen(student, signed_in, exam):
    choose(signed_in, exam, 0, "dobra")
    result(client_of(student), exam)
    assert choose(signed_in, exam, 0, "dobra", seconds_left=500).status_code == 204
    assert choose(signed_in, exam, 1, "dobra", seconds_left=1e300).status_code == 409
    page = result(signed_in, exam)
    assert "Right answers: 1 of 4" in page and page.count("not counted") == 1
    assert "Question 2: your answer “dobra” was not counted, as it arrived after" in page


def test_a_delayed_answer_does_not_undo_a_later_one_from_another_device(signed_in, exam):
    let_time_pass(minutes=5)
    choose(signed_in, exam, 0, "dobra", seconds_left=300)
    assert choose(signed_in, exam, 0, "zła", seconds_left=500).status_code == 409
    page = result(signed_in, exam)
    assert "Right answers: 1 of 4" in page and "you gave another answer later" in page


def test_an_overdue_exam_waits_a_week_and_is_then_scored(signed_in, exam):
    choose(signed_in, exam, 0, "dobra")
    let_time_pass(days=6)
    assert "See the score" in signed_in.get(reverse("study:tests")).text
    let_time_pass(days=2)
    assert "25%" in signed_in.get(reverse("study:tests")).text


@pytest.mark.parametrize("has_ended", [False, True])
def test_a_deleted_attempt_leaves_the_progress_but_not_the_reviews(signed_in, exam, has_ended):
    choose(signed_in, exam, 0, "zła")
    page = result(signed_in, exam) if has_ended else signed_in.get(reverse("study:tests")).text
    signed_in.post(re.search(r'action="([^"]+/delete/)"', page)[1])
    assert signed_in.get(reverse("study:progress")).context["scores"] == []
    assert not Attempt.objects.exists()
    assert exam.owner.review_items.exists() == has_ended


def test_the_same_form_starts_another_exam_once_the_first_is_over(student, signed_in):
    bring_in(student, numbered(2))
    form = {"preset": "lek", "_page": "1"}
    first = signed_in.post(NEW, form).url
    assert signed_in.post(NEW, form).url == first
    result(signed_in, Attempt.objects.get())
    assert signed_in.post(NEW, form).url != first


def test_an_exam_takes_a_corrected_key_and_marks_a_rewritten_question(signed_in, exam):
    rekeyed, rewritten = (exam.items.get(position=n).question for n in (0, 1))
    choose(signed_in, exam, 0, "zła")
    rekeyed.correct = [rekeyed.options.index("zła")]
    rekeyed.save()
    rewritten.stem = "Inne pytanie?"
    rewritten.save()
    page = result(signed_in, exam)
    assert Attempt.objects.get().score == 1
    assert page.count("has since been corrected") == 1 and "Inne pytanie?" not in page


def test_a_result_warns_of_a_question_that_is_held(signed_in, student, room):
    test = add_test(student, room, [DOSE, DOSE])
    exam = sit(student, test, [True, True], mode="exam")
    test.questions.filter(position=0).update(is_held=True)
    assert signed_in.get(exam.get_absolute_url()).text.count("reads differently now") == 1
