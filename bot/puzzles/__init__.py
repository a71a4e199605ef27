"""The daily puzzle: the stock and its making, which puzzle is whose, and people's streaks."""
