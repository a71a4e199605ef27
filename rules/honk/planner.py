"""Planning ahead in HONK!: the position that a player expects, and the changes that matter."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.contract import Intent, Planner
from rules.honk.components import without
from rules.honk.computer import Turn, points_for, turn_of
from rules.honk.gaggle import Goose
from rules.honk.lookahead import turns_to_take
from rules.honk.model import RESTLESS_ROUNDS, Move, Player, State, View
from rules.phrase import Phrase
from rules.tuples import replaced

_NOTABLE = 2
"""The points from which a goose is worth stopping a plan for."""
_UNSEEN = Goose(layer=-1, row=0, column=0, species=0)
"""It stands for each buried goose, so that their number is right."""


class HonkPlanner(Planner[State, View, Move]):
    view_type = View

    def expect(self, view: View, turn: Sequence[Move] = ()) -> State | None:
        """The rivals feed nothing, and no buried goose turns up."""
        seat, gaggle, player = view.seat, view.gaggle, _own(view)
        assert seat is not None
        _moves, hand, goose = turn_of(view, tuple(turn))
        player = replace(player, hand=hand)
        if goose:
            geese = replaced(player.collection, goose.species, player.collection[goose.species] + 1)
            golden_eggs = player.golden_eggs + len(gaggle.eggs_freed_by(goose))
            player, gaggle = Player(hand, geese, golden_eggs), gaggle.lacking(goose)
        if view.turn is None or not gaggle.free:
            return None
        return State(
            components=view.components,
            seed="",
            gaggle=gaggle,
            buried=(_UNSEEN,) * view.buried,
            lying_values=(0,) * len(gaggle.eggs),
            players=replaced(view.players, seat, player),
            won_values=tuple(values or () for values in view.won_values),
            turn=seat,
            hungry_turns=0 if goose else view.hungry_turns,
        )

    def objection(self, view: View, plan: Sequence[Intent[View, Move]]) -> Phrase | None:
        expected = plan[0].expected
        turn, *later = (turn_of(intent.expected, intent.moves) for intent in plan)
        aims = _aims(expected, turn, later)
        if aims and not any(goose in view.gaggle.free for goose in aims):
            return Phrase("Your plan stopped, as a goose that it counted on is gone or covered.")
        if _misses_a_chance(view, expected, turn):
            return Phrase("Your plan stopped, as a new chance has opened up in the heap.")
        if _leaves_too_much(view, expected, turn):
            return Phrase("Your plan stopped, as it would now leave a good goose to a rival.")
        if not turn.goose and view.hungry_rounds >= RESTLESS_ROUNDS > expected.hungry_rounds:
            return Phrase("Your plan stopped, as the geese have grown restless.")
        return None


def _own(view: View) -> Player:
    assert view.seat is not None
    return view.players[view.seat]


def _aims(expected: View, turn: Turn, later: Sequence[Turn]) -> list[Goose]:
    """The next goose that the plan feeds, or else those that its food would do for."""
    fed = [each.goose for each in (turn, *later) if each.goose]
    return fed[:1] or expected.affordable(turn.hand)


def _misses_a_chance(view: View, expected: View, turn: Turn) -> bool:
    """Whether a goose has come free or gained in worth, and another turn would do more for it."""
    player = _own(view)
    known = {goose: points_for(expected, player, goose) for goose in expected.gaggle.free}
    planned = points_for(view, player, turn.goose) if turn.goose else 0
    for goose in view.gaggle.free:
        points, cost = points_for(view, player, goose), view.cost(goose)
        if points < _NOTABLE or points <= max(planned, known.get(goose, 0)):
            continue
        turns_short = turns_to_take(without(cost, player.hand))
        if not turns_short or (turns_short == 1 and not turn.goose and without(cost, turn.hand)):
            return True
    return False


def _leaves_too_much(view: View, expected: View, turn: Turn) -> bool:
    """Whether a rival can newly feed a goose that the turn passes over, or would free."""
    player, known = _own(view), _left_to_rivals(expected, turn)
    passed_over = view.affordable(player.hand)
    planned = points_for(view, player, turn.goose) if turn.goose else 0
    return any(
        goose in passed_over or (goose not in view.gaggle.free and points >= planned)
        for goose, points in _left_to_rivals(view, turn).items()
        if points >= _NOTABLE and points > known.get(goose, 0)
    )


def _left_to_rivals(view: View, turn: Turn) -> dict[Goose, float]:
    """The geese that a rival could feed after the turn, with the most that each would bring."""
    after = replace(view, gaggle=view.gaggle.lacking(turn.goose)) if turn.goose else view
    left: dict[Goose, float] = {}
    for seat, rival in enumerate(view.players):
        for goose in after.affordable(rival.hand) if seat != view.seat else ():
            left[goose] = max(left.get(goose, 0), points_for(after, rival, goose))
    return left
