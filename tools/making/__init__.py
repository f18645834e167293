"""How questions and cards are drafted, checked and chosen."""
