"""A compiled query must give what the ORM gives, for whoever calls it next."""

import uuid
from datetime import timedelta

import pytest
from django.db import IntegrityError, connection, transaction
from django.db.models import F
from django.utils import timezone
from django.utils.functional import SimpleLazyObject

from progress.models import Event, Job
from wolfmed.accounts.models import User
from wolfmed.compiled import compiled, compiled_update, insert_new

pytestmark = pytest.mark.django_db


def job_of(name, **fields):
    owner = User.objects.create_user(f"{name}@example.com")
    return Job.objects.create(owner=owner, kind=name, **fields)


def fields_of(instance):
    return {field.attname: getattr(instance, field.attname) for field in instance._meta.fields}


def test_it_is_built_once_and_each_call_has_its_own_values_and_fresh_rows():
    built = []

    @compiled
    def owned_by(user):
        built.append(user)
        return Job.objects.filter(owner=user)

    first, second = job_of("ola"), job_of("jan")
    assert (owned_by(first.owner), owned_by(second.owner)) == ([first], [second])
    first.delete()
    assert owned_by(first.owner) == []
    assert len(built) == 1


def test_instances_and_their_relations_are_as_the_orm_makes_them(django_assert_num_queries):
    job = job_of("ola", payload={"dawka": ["5 µg", 2.5, None]})
    expected = Job.objects.get(pk=job.pk)
    find = compiled(lambda key: Job.objects.filter(pk=key).select_related("owner"))

    with django_assert_num_queries(1):
        (found,) = find(job.pk)
        owner = fields_of(found.owner)

    assert (fields_of(found), owner) == (fields_of(expected), fields_of(expected.owner))


def test_deferred_fields_load_when_read():
    job = job_of("ola", payload={"a": 1})
    (found,) = compiled(lambda key: Job.objects.filter(pk=key).only("kind"))(job.pk)
    assert "payload" in found.get_deferred_fields()
    assert (found.kind, found.payload) == ("ola", {"a": 1})


def test_values_are_converted_by_their_column_also_in_a_subquery():
    job, _other = job_of("ola"), job_of("jan")

    @compiled
    def owners(key, moment):
        jobs = Job.objects.filter(pk=key, created_at__gt=moment)
        return User.objects.filter(pk__in=jobs.values("owner")).values_list("email")

    local = timezone.localtime(job.created_at)
    assert owners(str(job.pk), local - timedelta(seconds=1)) == [("ola@example.com",)]
    assert owners(job.pk, local) == []
    assert owners(None, local - timedelta(seconds=1)) == []


@pytest.mark.parametrize("count", [0, 1, 3, 2000])
def test_a_tuple_of_any_length_is_a_list_of_choices(count):
    keys = [job_of(name).pk for name in ("ola", "jan", "ewa")]
    asked = [*keys, *(uuid.uuid4() for _ in range(count))][:count]
    among = compiled(lambda wanted: Job.objects.filter(pk__in=wanted).values_list("pk"))
    among((uuid.uuid4(), uuid.uuid4()))
    assert sorted(among(tuple(map(str, asked)))) == sorted((key,) for key in keys[:count])


def test_text_stays_a_value():
    job = job_of("ola", tag="%s' OR '1'='1")
    job_of("jan")
    assert compiled(lambda tag: Job.objects.filter(tag=tag))(job.tag) == [job]


def test_an_update_takes_any_fields_and_counts_its_rows():
    job, other = job_of("ola", percent=5), job_of("jan")

    @compiled_update
    def change(key, step, /, **fields):
        return Job.objects.filter(pk=key), {"percent": F("percent") + step, **fields}

    now = timezone.now()
    assert change(job.pk, 2, payload=["ż", {"a": None}], ended_at=now) == 1
    assert change(job.pk, 3, error="100%") == 1
    assert change(uuid.uuid4(), 3, error="nobody's") == 0

    job.refresh_from_db()
    assert (job.percent, job.error, job.ended_at) == (10, "100%", now)
    assert job.payload == ["ż", {"a": None}]
    assert fields_of(Job.objects.get(pk=other.pk)) == fields_of(other)


def test_values_that_change_the_sql_mean_what_they_do_to_the_orm():
    job = job_of("ola")
    change = compiled_update(lambda at, /, **fields: (Job.objects.filter(ended_at=at), fields))

    assert change(None, tag="open") == 1
    assert change(None, ended_at=job.created_at) == 1
    assert change(job.created_at, error=F("kind")) == change(job.created_at, payload=(1, 2)) == 1

    job.refresh_from_db()
    assert (job.tag, job.error, job.payload) == ("open", "ola", [1, 2])


def test_an_instance_of_another_model_is_refused():
    job = job_of("ola")
    owned_by = compiled(lambda user: Job.objects.filter(owner=user))
    assert owned_by(SimpleLazyObject(lambda: job.owner)) == [job]
    with pytest.raises(ValueError, match="cannot stand for"):
        owned_by(Event(pk=job.owner_id))


def test_inserting_keeps_what_is_there_and_takes_any_number_of_rows():
    job, names = job_of("ola"), ("job", "number", "type", "data")
    insert_new(Event, names, [(job.pk, 1, "log", {"first": True})])
    insert_new(Event, names, [(str(job.pk), n, "log", {"n": n}) for n in range(1, 601)])
    stored = list(job.events.order_by("number").values_list("data", flat=True))
    assert stored == [{"first": True}, *({"n": n} for n in range(2, 601))]


def test_a_failed_update_spoils_its_transaction_as_the_orms_does():
    job = job_of("ola")
    change = compiled_update(lambda key, number: (Job.objects.filter(pk=key), {"percent": number}))
    with transaction.atomic():
        with pytest.raises(IntegrityError):
            change(job.pk, -1)
        assert connection.needs_rollback
