from django.dispatch import Signal

# Sent with `user` and `items`, the AttemptItems just graded, inside the grading transaction.
# An exam sends all its items when it ends; one left blank has no `chosen`.
questions_graded = Signal()
