"""Alveola's computer players."""

from rules.alveola.computer.levels import think
from rules.alveola.computer.yardstick import greedy

__all__ = ["greedy", "think"]
