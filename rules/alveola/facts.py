"""What follows from a turn of Alveola: its points, its hornets' prey, and the best reply."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from rules.alveola.lookahead.plans import Breadth, Plan, plans
from rules.alveola.lookahead.sketch import Sketch, sketch_of
from rules.alveola.lookahead.worth import FLOWER, time_left
from rules.alveola.model import Board, GameEvent, HornetMoved, Move, Place, Step, TileLaid, View
from rules.alveola.scoring import team_of, team_points, worker_points
from rules.alveola.tiles import Cell, Laid
from rules.alveola.turn import preview
from rules.contract import Fact, Gain, Seat

_REPLIES = Breadth(enlargements=1, endings=6)
"""The reply is the best of every raise, with each bee and the six sharpest hornet moves."""
_THREAT = 0.3
"""The share of a worker's points that a hornet beside it puts at risk."""
_EXTRA_TURN, _ENDING = 2.5, 4.0


class Scores(Gain, frozen=True):
    """What the turn scores, before any hornet eats."""

    honey: int
    bee: int
    """The points for placing a bee, less those that it had where it stood."""


class Flowers(Fact, frozen=True):
    change: int


class Eats(Gain, frozen=True):
    victim: Seat
    cell: Cell
    points: int


class Threatened(Fact, frozen=True):
    """The seat's workers that are then next to a hornet."""

    cells: tuple[Cell, ...]


class Reply(Fact, frozen=True):
    """The next player's turn that changes the score most, with the tiles on show."""

    seat: Seat
    moves: tuple[Move, ...]
    laid: Laid
    points: int
    prey: tuple[Cell, ...]
    """The workers of the first player's team that it eats."""
    lost: int
    """Their points."""


class PlaysAgain(Fact, frozen=True):
    pass


class Looks(Fact, frozen=True):
    """How many tiles the look shows, besides the top one."""

    hidden: int


class Ends(Fact, frozen=True):
    """The turn ends the game or starts the last round, with these points for the two best teams."""

    own: int
    rival: int
    is_over: bool


def foresee(view: View, turn: Sequence[Move]) -> Iterator[Fact]:
    before, seat = view.board, view.board.turn.seat
    seen, events = preview(view, turn)
    after, team = seen.board, team_of(before, seat)
    if after.turn.looking is not None:
        yield Looks(after.piles[after.turn.looking].height - 1)
        return
    rivals = len(before.teams) - 1
    meals = _meals(after, events)
    honey = after.players[seat].honey - before.player.honey
    lost = sum(points for victim, _, points in meals if victim in team)
    points = team_points(after, seat) - team_points(before, seat) + lost
    yield Scores(honey, points - honey, worth=points)
    for victim, cell, eaten in meals:
        yield Eats(victim, cell, eaten, worth=-eaten if victim in team else eaten / rivals)
    if after.turn.step is Step.OVER:
        yield _ending(after, seat, 0)
        return
    sketch = sketch_of(seen, 1, Random(0))
    time, flowers = time_left(sketch), after.players[seat].flowers - before.player.flowers
    if flowers and time:
        yield Flowers(flowers, worth=flowers * FLOWER * time)
    reply = None if after.turn.seat in team else _reply(seen, sketch, seat)
    if after.crowned == seat:
        yield _ending(after, seat, -_lead_change(seen, reply.moves, seat) if reply else 0)
    elif after.turn.seat == seat:
        yield PlaysAgain(worth=_EXTRA_TURN)
    if reply:
        yield reply
    at_risk = set(after.threatened) - set(reply.prey if reply else ())
    if cells := tuple(sorted(at_risk.intersection(after.players[seat].workers))):
        stake = sum(worker_points(after.hive.level(cell)) for cell in cells)
        yield Threatened(cells, worth=-_THREAT * stake)


def gives_up(view: View, turn: Sequence[Move]) -> bool:
    """A queen is placed while behind, or with a lead that the very next reply takes away."""
    if view.board.crowned is not None or preview(view, turn)[0].board.crowned is None:
        return False
    was_last_tile = view.board.tiles_left == 1
    return not was_last_tile and any(
        isinstance(fact, Ends) and fact.worth < 0 for fact in foresee(view, turn)
    )


def _ending(after: Board, seat: Seat, setback: int) -> Ends:
    """`setback` is how much of the lead the next reply takes."""
    own, rival = _standing(after, seat)
    worth = _ENDING if own - setback >= rival else -_ENDING
    return Ends(own, rival, after.turn.step is Step.OVER, worth=worth)


def _standing(board: Board, seat: Seat) -> tuple[int, int]:
    rivals = (team_points(board, team[0]) for team in board.teams if seat not in team)
    return team_points(board, seat), max(rivals)


def _lead_change(view: View, reply: Sequence[Move], seat: Seat) -> int:
    later = preview(replace(view, seat=view.board.turn.seat), reply)[0].board
    (own, rival), (own_later, rival_later) = _standing(view.board, seat), _standing(later, seat)
    return (own_later - rival_later) - (own - rival)


def _meals(board: Board, events: Sequence[GameEvent]) -> list[tuple[Seat, Cell, int]]:
    """Whose worker each hornet ate, where, and its points. No tile goes where a hornet stands."""
    return [
        (event.victim, event.cell, worker_points(board.hive.level(event.cell)))
        for event in events
        if isinstance(event, HornetMoved) and event.victim is not None
    ]


def _reply(view: View, sketch: Sketch, seat: Seat) -> Reply | None:
    """The tile that the turn uncovers is not known yet, so it is left out."""
    board, rival = view.board, view.board.turn.seat
    team, share = team_of(board, seat), 1 / (len(board.teams) - 1)

    def swing(plan: Plan) -> float:
        sides = plan.after.sides
        points = [side.banked + sum(worth for _, worth in side.workers) for side in sides]
        theirs, ours = (sum(points[s] for s in team_of(board, who)) for who in (rival, seat))
        return share * theirs - ours - len(plan.moves) / 100

    known = [
        plan
        for plan in plans(Plan(sketch), _REPLIES, Random(0))
        if all(board.piles[move.pile].top for move in plan.moves if isinstance(move, Place))
    ]
    if board.first_round or not known:
        return None
    moves = max(known, key=swing).moves
    later, events = preview(replace(view, seat=rival), moves)
    laid = next(event.laid for event in events if isinstance(event, TileLaid))
    points = team_points(later.board, rival) - team_points(board, rival)
    lost = team_points(board, seat) - team_points(later.board, seat)
    prey = tuple(cell for victim, cell, _ in _meals(later.board, events) if victim in team)
    return Reply(rival, moves, laid, points, prey, lost, worth=-share * points - lost)
