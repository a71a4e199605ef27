"""Honeypot: bear agents pass each other rigged folders of cards."""

from rules.honeypot.game import Honeypot

GAME = Honeypot()
