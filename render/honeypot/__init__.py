"""Honeypot's pictures: a view in, an image out."""

IN_PALETTE = True
