"""Measurements: `python -m bench` for speed, and a module each for the gallery and the balance."""
