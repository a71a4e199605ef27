"""Nim: two players take stones from heaps, and the last stone decides."""

from rules.nim.game import Nim

GAME = Nim()
