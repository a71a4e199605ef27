"""Honigtöpfchen: four bees, shared by all, fill the honey pots before the autumn leaf lands."""

from rules.honigtoepfchen.game import Honigtoepfchen

GAME = Honigtoepfchen()
