"""Setting up, and what each move does."""

from typing import ClassVar

from msgspec.structs import replace

from rules.chance import Chance
from rules.contract import Game, IllegalMove, Outcome, Played, Seat
from rules.honk import computer, legal
from rules.honk.components import (
    GEESE_PER_SPECIES,
    HAND_LIMIT,
    Cards,
    components,
    in_order,
    without,
)
from rules.honk.critic import HonkCritic
from rules.honk.gaggle import survey
from rules.honk.heaping import heap_up
from rules.honk.model import (
    HUNGRY_ROUNDS,
    Began,
    Discard,
    Discarded,
    Fed,
    Feed,
    FlewOff,
    GameEvent,
    Move,
    Options,
    Player,
    State,
    Take,
    Took,
    View,
    empty_stacks,
)
from rules.honk.naming import COLOURS, by_colour
from rules.honk.planner import HonkPlanner
from rules.honk.scoring import ranking
from rules.phrase import Phrase
from rules.tuples import replaced

_GEESE_PER_SEAT = 8
_GOLDEN_EGGS_PER_SEAT = 3


class Honk(Game[State, View, Move, GameEvent, Options]):
    key = "honk"
    version = 1
    seat_counts = range(2, 6)
    waits: ClassVar = {2: 45, 3: 71, 4: 99, 5: 108}
    state_type = State
    options_type = Options
    move_type = Move
    event_type = GameEvent
    critic = HonkCritic()
    planner = HonkPlanner()

    legal_moves = staticmethod(legal.legal_moves)
    think = staticmethod(computer.think)
    think_within = staticmethod(computer.think)
    greedy = staticmethod(computer.greedy)

    def setup(self, seats: int, options: Options, seed: str) -> Played[State, GameEvent]:
        box = components()
        all_geese = list(range(len(box.species))) * GEESE_PER_SPECIES
        geese = Chance(seed, "geese").shuffled(all_geese)[: _GEESE_PER_SEAT * seats]
        values = Chance(seed, "eggs").shuffled(box.golden_eggs)[: _GOLDEN_EGGS_PER_SEAT * seats]
        gaggle, buried = heap_up(geese, len(values), Chance(seed, "heap"))
        first = Chance(seed, "first").below(seats)
        players = (Player(hand=(), collection=(0,) * len(box.species)),) * seats
        state = State(box, seed, gaggle, buried, tuple(values), players, ((),) * seats, first)
        return Played(state, (Began(first),), reveals=True)

    def to_act(self, state: State) -> tuple[Seat, ...]:
        return () if state.turn is None else (state.turn,)

    def view(self, state: State, seat: Seat | None) -> View:
        known: list[tuple[int, ...] | None] = [None] * len(state.players)
        if state.turn is None:
            known = [*state.won_values]
        elif seat is not None:
            known[seat] = state.won_values[seat]
        return View(
            seat=seat,
            components=state.components,
            gaggle=state.gaggle,
            buried=len(state.buried),
            players=state.players,
            won_values=tuple(known),
            turn=state.turn,
            hungry_turns=state.hungry_turns,
            last=state.last,
        )

    def play(self, state: State, seat: Seat, move: Move) -> Played[State, GameEvent]:
        if state.turn is None:
            raise IllegalMove("The game is over.")
        if seat != state.turn:
            raise IllegalMove("It is not your turn yet.")
        if isinstance(move, Discard):
            return _discard(state, seat, move.cards)
        if state.players[seat].excess:
            raise IllegalMove("First discard down to {limit} cards.", limit=HAND_LIMIT)
        if isinstance(move, Take):
            return _take(state, seat, move.cards)
        return _feed(state, seat, move)

    def progress(self, view: View) -> float:
        return 1 - view.geese_left / (_GEESE_PER_SEAT * len(view.players))

    def outcome(self, state: State) -> Outcome | None:
        return ranking(self.view(state, None)) if state.turn is None else None

    def end_early(self, state: State) -> State:
        return replace(state, turn=None)

    def turn_goes_on(self, view: View) -> bool:
        return view.seat is not None and view.players[view.seat].excess > 0


def _feed(state: State, seat: Seat, move: Feed) -> Played[State, GameEvent]:
    gaggle, player = state.gaggle, state.players[seat]
    goose = next((g for g in gaggle.free if (g.column, g.row) == (move.column, move.row)), None)
    if goose is None:
        raise IllegalMove("No free goose lies there. Choose a bright one, with a letter.")
    species = state.components.species[goose.species]
    if short := without(species.cost, player.hand):
        raise IllegalMove(
            "The {species} goose eats {cost}. You are {cards} short.",
            species=Phrase(species.name),
            cost=by_colour(species.cost),
            cards=by_colour(short),
        )

    freed = gaggle.eggs_freed_by(goose)
    lying = dict(zip(gaggle.eggs, state.lying_values, strict=True))
    won = tuple([lying.pop(egg) for egg in freed])
    rest = [other for other in gaggle.geese + state.buried if other is not goose]
    gaggle, buried = survey(gaggle.rows, rest, tuple(lying))
    eggs = player.collection[goose.species] + 1
    player = Player(
        hand=without(player.hand, species.cost),
        collection=replaced(player.collection, goose.species, eggs),
        golden_eggs=player.golden_eggs + len(won),
    )
    fed = Fed(seat, goose, species.name, eggs, len(won))
    after = replace(
        state,
        gaggle=gaggle,
        buried=buried,
        lying_values=tuple(lying.values()),
        players=replaced(state.players, seat, player),
        won_values=replaced(state.won_values, seat, state.won_values[seat] + won),
        turn=(seat + 1) % len(state.players) if rest else None,
        hungry_turns=0,
        last=fed,
    )
    # Lifting a goose off the heap reveals something even if no buried goose turns up under it.
    probed = bool(state.buried) and goose.layer > 0
    return Played(after, (fed,), reveals=bool(won) or probed or not rest)


def _take(state: State, seat: Seat, cards: Cards) -> Played[State, GameEvent]:
    if len(cards) != 2 or cards[0] == cards[1]:
        raise IllegalMove("Take two food cards of different colours.")
    _check_order(cards)
    empty = empty_stacks(state.players)
    for food in cards:
        if food in empty:
            raise IllegalMove(
                "The {colour} stack is empty. Choose another colour.", colour=COLOURS[food]
            )
    took = Took(seat, cards)
    hand = in_order(state.players[seat].hand + cards)
    return _hold(replace(state, last=took), seat, hand, took)


def _discard(state: State, seat: Seat, cards: Cards) -> Played[State, GameEvent]:
    hand, excess = state.players[seat].hand, state.players[seat].excess
    if not excess:
        raise IllegalMove(
            "You discard only when you hold more than {limit} cards.", limit=HAND_LIMIT
        )
    if len(cards) != excess:
        raise IllegalMove(
            "You hold {held} cards, so discard {excess}.", held=len(hand), excess=excess
        )
    kept = without(hand, cards)
    if len(kept) > HAND_LIMIT:
        raise IllegalMove("You do not hold {cards}.", cards=by_colour(cards))
    _check_order(cards)
    return _hold(state, seat, kept, Discarded(seat, cards))


def _hold(state: State, seat: Seat, hand: Cards, event: GameEvent) -> Played[State, GameEvent]:
    """Give a seat its new hand, and end its turn unless it must discard."""
    players = replaced(state.players, seat, replace(state.players[seat], hand=hand))
    if len(hand) > HAND_LIMIT:
        return Played(replace(state, players=players), (event,))
    hungry = state.hungry_turns + 1
    over = hungry == HUNGRY_ROUNDS * len(players)
    turn = None if over else (seat + 1) % len(players)
    after = replace(state, players=players, turn=turn, hungry_turns=hungry)
    return Played(after, (event, FlewOff()) if over else (event,), reveals=over)


def _check_order(cards: Cards) -> None:
    if cards != in_order(cards):
        first, second = (COLOURS[card] for card in in_order(cards))
        raise IllegalMove(
            "Name those cards in this order: {first}, {second}.", first=first, second=second
        )
