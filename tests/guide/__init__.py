"""Nim, written by following "Adding a game". It is what we promise to the authors of games."""
