"""HONK!: feed geese from the top of a heap, and collect their eggs."""

from rules.honk.game import Honk

GAME = Honk()
