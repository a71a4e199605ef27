"""HONK!'s pictures."""

IN_PALETTE = True
