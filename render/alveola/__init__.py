"""Alveola's pictures."""
