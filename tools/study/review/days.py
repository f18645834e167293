"""A student's days, which run from midnight to midnight in their own time zone."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Self
from zoneinfo import ZoneInfo

from django.utils import timezone

from wolfmed.accounts.models import User


@dataclass(frozen=True)
class Clock:
    now: datetime
    zone: ZoneInfo

    @classmethod
    def of(cls, user: User) -> Self:
        return cls(timezone.now(), ZoneInfo(user.time_zone))

    @property
    def today(self) -> date:
        return self.day_of(self.now)

    def day_of(self, moment: datetime) -> date:
        return moment.astimezone(self.zone).date()

    def days_since(self, moment: datetime) -> int:
        return (self.today - self.day_of(moment)).days

    def midnight(self, days_ahead: int = 0) -> datetime:
        """Returns the moment at which today starts, or a later day."""
        day = self.today + timedelta(days=days_ahead)
        return datetime.combine(day, time.min, self.zone).astimezone(UTC)
