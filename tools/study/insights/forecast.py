from datetime import date, timedelta
from itertools import pairwise

from django.db.models import Count, Q

from tools.study.review.queue import Queue

WEEKS = 6


def reviews_ahead(queue: Queue) -> list[tuple[date, int]]:
    """Counts the reviews due today or overdue, then those of each week, by its first day."""
    clock = queue.clock
    starts = [1 + 7 * week for week in range(WEEKS + 1)]
    spans = {0: Q(due__lt=clock.midnight(1))} | {
        start: Q(due__gte=clock.midnight(start), due__lt=clock.midnight(end))
        for start, end in pairwise(starts)
    }
    counts = queue.scheduled.aggregate(
        **{f"day_{start}": Count("pk", filter=span) for start, span in spans.items()}
    )
    return [(clock.today + timedelta(days=start), counts[f"day_{start}"]) for start in spans]
