"""What a question or a card must pass before a student sees it."""
