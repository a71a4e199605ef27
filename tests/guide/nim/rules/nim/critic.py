"""Nim is small enough to solve, so the computer and the reviews know who wins."""

from collections.abc import Mapping, Sequence
from functools import cache
from random import Random

from rules.contract import Critic
from rules.nim.model import Options, State, Take, View, after, takes


@cache
def mover_wins(heaps: tuple[int, ...], last_loses: bool) -> bool:
    if not any(heaps):
        return last_loses
    return any(not mover_wins(after(heaps, take), last_loses) for take in takes(heaps))


def is_winning(state: State, take: Take) -> bool:
    return not mover_wins(after(state.heaps, take), state.last_loses)


class NimCritic(Critic[State, View, Take, Options]):
    notable = 1

    def lead(self, view: View) -> float:
        state = view.state
        return 1 if mover_wins(state.heaps, state.last_loses) == (view.seat == state.turn) else -1

    def weigh(
        self, view: View, played: tuple[Take, ...], rng: Random
    ) -> Mapping[tuple[Take, ...], Sequence[float]]:
        state = view.state
        return {(take,): [1 if is_winning(state, take) else -1] for take in takes(state.heaps)}

    def imagine(self, view: View, options: Options, rng: Random) -> State:
        return view.state
