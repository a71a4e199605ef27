"""Alveola's pictures."""

IN_PALETTE = True
