"""How summaries and translations are written and checked."""
