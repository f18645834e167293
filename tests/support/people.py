"""Students and their rooms."""

import pytest
from django.test import Client

from progress.jobs import run_here
from progress.models import Job
from resources.access import personal_room
from wolfmed.accounts.models import User


def client_of(user):
    client = Client()
    client.force_login(user)
    return client


def run_queued_jobs():
    """Do what a worker would, in this thread."""
    while job := Job.objects.filter(status=Job.Status.QUEUED).order_by("created_at").first():
        run_here(job.pk)


@pytest.fixture
def student(db):
    return User.objects.create_user("student@example.com")


@pytest.fixture
def stranger(db):
    return User.objects.create_user("stranger@example.com")


@pytest.fixture
def room(student):
    return personal_room(student)


@pytest.fixture
def signed_in(student):
    return client_of(student)
