"""Questions, cards and summaries built from the text itself, with no model."""
