"""The rules."""

from collections.abc import Sequence
from random import Random

from rules.chance import Chance
from rules.components import components_file, read_components
from rules.contract import Game, IllegalMove, Level, Outcome, Played, Seat
from rules.nim.critic import NimCritic, is_winning, mover_wins
from rules.nim.model import Components, Options, State, Take, Took, View, after, takes
from rules.search import best

_SLIPS = {Level.EASY: 0.8, Level.NORMAL: 0.3, Level.HARD: 0.0}
"""How often each computer moves without thinking."""


class Nim(Game[State, View, Take, Took, Options]):
    key = "nim"
    version = 1
    seat_counts = range(2, 3)
    state_type = State
    options_type = Options
    move_type = Take
    event_type = Took
    critic = NimCritic()

    def setup(self, seats: int, options: Options, seed: str) -> Played[State, Took]:
        box = read_components(components_file(__package__), Components)
        sizes = range(box.fewest, box.most + 1)
        heaps = tuple(Chance(seed, "heap", heap).pick(sizes) for heap in range(box.heaps))
        first = Chance(seed, "first").below(seats)
        return Played(State(heaps, (0,) * seats, first, options.last_loses), ())

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return (state.turn,) if any(state.heaps) else ()

    def view(self, state: State, seat: Seat | None) -> View:
        return View(state, seat)

    def legal_moves(self, view: View) -> Sequence[Take]:
        return takes(view.state.heaps) if view.seat == view.state.turn else []

    def play(self, state: State, seat: Seat, move: Take) -> Played[State, Took]:
        if move not in self.legal_moves(View(state, seat)):
            raise IllegalMove("On your turn, take one to three stones from a heap that has them.")
        taken = tuple(n + move.count if s == seat else n for s, n in enumerate(state.taken))
        following = State(after(state.heaps, move), taken, 1 - seat, state.last_loses)
        return Played(following, (Took(seat, move.heap, move.count),))

    def outcome(self, state: State) -> Outcome | None:
        if any(state.heaps):
            return None
        winner = state.turn if mover_wins(state.heaps, state.last_loses) else 1 - state.turn
        return Outcome.ranked([int(seat == winner) for seat in range(2)])

    def think(self, view: View, level: Level, rng: Random) -> tuple[Take, ...]:
        moves = self.legal_moves(view)
        if rng.random() < _SLIPS[level]:
            return (rng.choice(moves),)
        return (best(moves, lambda take: is_winning(view.state, take), rng),)

    def greedy(self, view: View, rng: Random) -> tuple[Take, ...]:
        return (best(self.legal_moves(view), lambda take: take.count, rng),)
