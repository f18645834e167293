import pytest
from django.urls import reverse

from tests.support.banks import bring_in, numbered
from tests.support.people import client_of
from tools.study.attempts import start_practice
from wolfmed.accounts.models import User


@pytest.mark.parametrize(
    ("model", "excluding"),
    [
        ("test", {"kind__exact": "quiz"}),
        ("deck", {"origin__exact": "model"}),
        ("question", {"reports__isempty": 0}),
        ("card", {"deck__origin__exact": "model"}),
        ("attempt", {"mode__exact": "exam"}),
    ],
)
def test_the_admin_searches_filters_shows_and_deletes(student, stranger, model, excluding):
    for user in (student, stranger):
        start_practice(user, bring_in(user, numbered(1)).collection)
        bring_in(user, "Aorta;tętnica", "karty.csv")
    client = client_of(User.objects.create_superuser("admin@example.com"))

    def found(query):
        response = client.get(reverse(f"admin:study_{model}_changelist"), query)
        return list(response.context["cl"].result_list)

    [row] = found({"q": student.email})
    assert found(excluding) == []
    assert str(row) in client.get(reverse(f"admin:study_{model}_change", args=[row.pk])).text
    client.post(reverse(f"admin:study_{model}_delete", args=[row.pk]), {"post": "yes"})
    assert len(found({})) == 1
