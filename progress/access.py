from uuid import UUID

from progress.models import Job
from wolfmed.accounts.models import User
from wolfmed.db.lookups import one_of


def access_job(user: User, job_id: UUID | str) -> Job:
    return one_of(Job.objects.filter(owner=user), job_id)
