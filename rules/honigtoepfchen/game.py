"""Setting up, and what each move does."""

from collections.abc import Sequence
from typing import ClassVar

from msgspec.structs import replace

from rules.chance import Chance
from rules.contract import Game, IllegalMove, Outcome, Played, Seat
from rules.honigtoepfchen import computer, scoring
from rules.honigtoepfchen.components import BEES, components
from rules.honigtoepfchen.critic import HonigtoepfchenCritic
from rules.honigtoepfchen.model import (
    NUMBERS,
    Flew,
    Fly,
    GameEvent,
    LeafFell,
    Meadow,
    Options,
    State,
    View,
    flowers_for,
    leaves_for,
    mix_of,
)

_DIE = (*NUMBERS, None)
_FLIGHTS = tuple(Fly(bee) for bee in BEES)


class Honigtoepfchen(Game[State, View, Fly, GameEvent, Options]):
    key = "honigtoepfchen"
    version = 1
    seat_counts = range(1, 5)
    waits: ClassVar = {2: 35, 3: 39, 4: 40}
    cooperative = True

    state_type = State
    options_type = Options
    move_type = Fly
    event_type = GameEvent
    critic = HonigtoepfchenCritic()

    think = staticmethod(computer.think)
    think_within = staticmethod(computer.think)
    greedy = staticmethod(computer.greedy)

    def setup(self, seats: int, options: Options, seed: str) -> Played[State, GameEvent]:
        box = components()
        leaves = leaves_for(options.difficulty, box)
        flowers = flowers_for(options.difficulty, box)
        laid_out = State(
            seed=seed,
            seats=seats,
            meadow=Meadow(tuple(Chance(seed, "flowers").shuffled(flowers))),
            leaves=tuple(Chance(seed, "leaves").shuffled(leaves)),
            track=box.ground,
            height=box.ground,
            active=Chance(seed, "first player").below(seats),
            difficulty=options.difficulty,
            mix=mix_of(leaves),
        )
        state = _roll(laid_out)
        return Played(state, state.fallen, reveals=True)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.roll is None else (state.active,)

    def starter(self, opening: State) -> Seat:
        """The first player may already have rolled a leaf, and passed the die on."""
        return opening.fallen[0].seat if opening.fallen else opening.active

    def turn_goes_on(self, view: View) -> bool:
        return False

    def view(self, state: State, seat: Seat | None) -> View:
        return View(
            seat=seat,
            seats=state.seats,
            meadow=state.meadow,
            leaves=len(state.leaves),
            track=state.track,
            height=state.height,
            active=state.active,
            turn=state.turn,
            roll=state.roll,
            flight=state.flight,
            fallen=state.fallen,
            difficulty=state.difficulty,
            mix=state.mix,
        )

    def legal_moves(self, view: View) -> Sequence[Fly]:
        return _FLIGHTS if view.roll is not None and view.seat == view.active else ()

    def play(self, state: State, seat: Seat, move: Fly) -> Played[State, GameEvent]:
        if state.roll is None:
            raise IllegalMove("This game is over, and the bees are resting.")
        if seat != state.active:
            raise IllegalMove("It is not your turn. Advice is welcome, but the roller chooses.")
        meadow = state.meadow.after(move.bee, state.roll)
        filled = len(meadow.honey) > len(state.meadow.honey)
        flight = Flew(seat, move.bee, state.roll, meadow.place_of(move.bee), filled)
        state = replace(state, meadow=meadow, roll=None, flight=flight, fallen=())
        if not meadow.flowers_left:
            return Played(state, (flight,))
        state = _roll(_pass_the_die(state))
        return Played(state, (flight, *state.fallen), reveals=True)

    def progress(self, view: View) -> float:
        return max(len(view.meadow.honey) / len(view.meadow.flowers), 1 - view.height / view.track)

    def outcome(self, state: State) -> Outcome | None:
        return scoring.ranking(self.view(state, None)) if state.roll is None else None


def _pass_the_die(state: State) -> State:
    return replace(state, active=(state.active + 1) % state.seats, turn=state.turn + 1)


def _roll(state: State) -> State:
    """Take turns until someone rolls a number, or the autumn leaf lands."""
    while (roll := Chance(state.seed, "die", state.turn).pick(_DIE)) is None:
        steps = state.leaves[0]
        height = max(0, state.height - steps)
        fallen = (*state.fallen, LeafFell(state.active, steps, height))
        state = replace(state, leaves=state.leaves[1:], height=height, fallen=fallen)
        if not height:
            return state
        state = _pass_the_die(state)
    return replace(state, roll=roll)
