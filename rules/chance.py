"""Chance that is the same on every Python version, and that players cannot work out."""

from collections.abc import Iterable, Sequence
from hashlib import blake2b
from typing import TypeVar

T = TypeVar("T")


class Chance:
    """The stream of draws that a game's secret seed gives for one purpose.

    Name the purpose by where in the game it falls, as in `Chance(seed, "die", turn)`. A move
    that is taken back and played differently then meets the same luck.
    """

    def __init__(self, seed: str, *purpose: str | int) -> None:
        stem = "/".join(map(str, (seed, *purpose)))
        self._stem = blake2b(f"{stem}#".encode(), digest_size=16)
        self._drawn = 0

    def below(self, limit: int) -> int:
        """A whole number from 0 up to but not including `limit`."""
        self._drawn += 1
        draw = self._stem.copy()
        draw.update(b"%d" % self._drawn)
        # With 128 bits, the remainder's bias is far too small ever to show.
        return int.from_bytes(draw.digest()) % limit

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        pile = list(items)
        for last in range(len(pile) - 1, 0, -1):
            other = self.below(last + 1)
            pile[last], pile[other] = pile[other], pile[last]
        return pile
