"""HONK!'s pictures."""
