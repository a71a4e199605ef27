"""Alveola: build a hive of tiles, lift your bees to its top, and keep them from the hornets."""

from rules.alveola.game import Alveola

GAME = Alveola()
