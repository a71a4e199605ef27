"""What follows from a turn of HONK!: its eggs, the best reply, and what the new hand can feed."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.contract import Fact, Gain, Seat
from rules.honk.components import Cards, without
from rules.honk.computer import Turn, points_for
from rules.honk.gaggle import Goose
from rules.honk.lookahead import hiding_places, turns_to_take
from rules.honk.model import HUNGRY_ROUNDS, View
from rules.honk.scoring import expected_scores
from rules.tuples import replaced

# The share of a goose's points that counts: by the turns of taking food that it still needs,
# for one that a rival can feed as well, and for one that is still covered.
_IN_REACH = (0.7, 0.3, 0.15, 0.08, 0.04)
_CONTESTED, _COVERED = 0.7, 0.3


class Lays(Gain, frozen=True):
    eggs: int
    golden_eggs: int


class Reply(Fact, frozen=True):
    """The most that a rival can then get with the food that they hold."""

    seat: Seat
    goose: Goose
    eggs: int
    golden_eggs: int
    is_sure: bool
    """False if a buried goose may still lie on it."""


class NoReply(Fact, frozen=True):
    """No rival can then feed a goose that is in sight."""


class Aim(Fact, frozen=True):
    """The most promising goose for the new hand, apart from the one in the rival's reply."""

    goose: Goose
    eggs: int
    golden_eggs: int
    lacking: Cards
    is_contested: bool
    """Whether a rival has the food for it."""


class Ready(Fact, frozen=True):
    """The new hand can feed a goose that is still covered."""

    goose: Goose
    eggs: int
    golden_eggs: int = 0
    under: Goose | None = None
    """The free goose that is the only one seen to lie on it, if that is so."""


class Ends(Fact, frozen=True):
    """The turn ends the game: with the last goose, or else because the geese fly off."""

    flies_off: bool


def foresee(view: View, turn: Turn) -> Iterator[Fact]:
    seat, goose = view.seat, turn.goose
    assert seat is not None
    player = replace(view.players[seat], hand=turn.hand)
    gaggle = view.gaggle.lacking(goose) if goose else view.gaggle
    if goose:
        eggs, golden = player.collection[goose.species] + 1, view.gaggle.eggs_freed_by(goose)
        yield Lays(eggs, len(golden), worth=points_for(view, player, goose))
        player = replace(player, collection=replaced(player.collection, goose.species, eggs))
    if (goose and view.geese_left == 1) or is_last_chance(view, turn):
        yield Ends(flies_off=not goose)
        return
    after = replace(view, gaggle=gaggle, players=replaced(view.players, seat, player))
    reply = _reply(view, after, seat)
    yield reply or NoReply()
    if aim := _aim(after, seat, reply.goose if reply else None):
        yield aim
    if ready := _ready(view, after, seat):
        yield ready


def gives_up(view: View, turn: Turn) -> bool:
    """The last goose is best fed even from behind, but the geese need not be let fly off."""
    assert view.seat is not None
    scores = expected_scores(view)
    return is_last_chance(view, turn) and scores[view.seat] < max(scores)


def is_last_chance(view: View, turn: Turn) -> bool:
    return not turn.goose and view.hungry_turns + 1 == HUNGRY_ROUNDS * len(view.players)


def _reply(before: View, after: View, seat: Seat) -> Reply | None:
    seats = len(after.players)
    feeds = [
        (points_for(after, after.players[rival], goose), rival, goose)
        for rival in ((seat + step) % seats for step in range(1, seats))
        for goose in after.affordable(after.players[rival].hand)
    ]
    if not feeds:
        return None
    points, rival, goose = max(feeds, key=lambda feed: feed[0])
    may_lie_on_it = before.buried and any(
        place.layer > goose.layer and place.cells & goose.cells
        for place in hiding_places(before.gaggle)
    )
    return Reply(
        rival,
        goose,
        after.players[rival].collection[goose.species] + 1,
        len(after.gaggle.eggs_freed_by(goose)),
        is_sure=goose in before.gaggle.free or not may_lie_on_it,
        worth=-points * 2 / seats,
    )


def _aim(after: View, seat: Seat, taken: Goose | None) -> Aim | None:
    player, aims = after.players[seat], []
    rivals = after.players[:seat] + after.players[seat + 1 :]
    for goose in after.gaggle.free:
        if goose != taken:
            lacking = without(after.cost(goose), player.hand)
            contested = any(goose in after.affordable(rival.hand) for rival in rivals)
            share = _IN_REACH[turns_to_take(lacking)] * (_CONTESTED if contested else 1)
            eggs, golden = player.collection[goose.species] + 1, after.gaggle.eggs_freed_by(goose)
            worth = share * points_for(after, player, goose)
            aims.append(Aim(goose, eggs, len(golden), lacking, contested, worth=worth))
    return max(aims, key=lambda aim: aim.worth, default=None)


def _ready(before: View, after: View, seat: Seat) -> Ready | None:
    """Only for a goose that would bring more than one egg."""
    player, found = after.players[seat], []
    for top in after.gaggle.free:
        later = replace(after, gaggle=after.gaggle.lacking(top))
        for goose in later.affordable(player.hand):
            if goose in after.gaggle.covered and top in before.gaggle.free:
                eggs, golden = (
                    player.collection[goose.species] + 1,
                    later.gaggle.eggs_freed_by(goose),
                )
                worth = _COVERED * points_for(later, player, goose)
                found.append(Ready(goose, eggs, len(golden), top, worth=worth))
    for goose in reversed(after.gaggle.covered):
        if not without(after.cost(goose), player.hand):
            eggs = player.collection[goose.species] + 1
            found.append(Ready(goose, eggs, worth=_COVERED * eggs))
    worthwhile = (ready for ready in found if ready.eggs + ready.golden_eggs > 1)
    return max(worthwhile, key=lambda ready: ready.worth, default=None)
