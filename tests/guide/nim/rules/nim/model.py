"""What a game of Nim consists of."""

from msgspec import Struct

from rules.contract import Seat

MOST_TAKEN = 3


class Components(Struct, frozen=True, forbid_unknown_fields=True):
    heaps: int
    fewest: int
    most: int

    def __post_init__(self) -> None:
        if not (1 <= self.heaps <= 3 and 1 <= self.fewest <= self.most <= 9):
            raise ValueError("There is room for three heaps of one to nine stones")


class Options(Struct, frozen=True):
    last_loses: bool = False


class State(Struct, frozen=True):
    heaps: tuple[int, ...]
    taken: tuple[int, ...]
    """By seat."""
    turn: Seat
    last_loses: bool


class View(Struct, frozen=True):
    """Nothing is secret, so a view is the state and whose view it is."""

    state: State
    seat: Seat | None


class Take(Struct, frozen=True, array_like=True, tag="take"):
    heap: int
    count: int


class Took(Struct, frozen=True, tag="took"):
    seat: Seat
    heap: int
    count: int


def takes(heaps: tuple[int, ...]) -> list[Take]:
    return [
        Take(heap, count)
        for heap, stones in enumerate(heaps)
        for count in range(1, min(stones, MOST_TAKEN) + 1)
    ]


def after(heaps: tuple[int, ...], take: Take) -> tuple[int, ...]:
    return tuple(n - take.count if heap == take.heap else n for heap, n in enumerate(heaps))
