from django.dispatch import Signal

# Sent with `material`, and its pages `before` and `after`, when words that may have been quoted are
# read differently. It is sent inside the transaction that stores the new reading.
reading_changed = Signal()
