from functools import partial
from uuid import UUID

from django.db.models import QuerySet

from progress.models import Job
from wolfmed.accounts.models import User
from wolfmed.compiled import compiled
from wolfmed.db.lookups import one_found


@compiled
def _own_job(user: User, key: UUID) -> QuerySet[Job]:
    return Job.objects.filter(owner=user, pk=key)


def access_job(user: User, job_id: UUID | str) -> Job:
    return one_found(partial(_own_job, user), job_id)
