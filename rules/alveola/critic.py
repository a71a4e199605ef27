"""Alveola for a review: each turn is followed by the likely replies, on guesses at the piles."""

from collections.abc import Callable, Iterator, Sequence
from random import Random
from statistics import fmean

from msgspec.structs import replace

from rules.alveola import facts, legal
from rules.alveola.computer import BREADTH, REPLIES
from rules.alveola.lookahead.plans import Plan, plans
from rules.alveola.lookahead.sketch import Sketch, sketch_of, unseen
from rules.alveola.lookahead.worth import LAST_ROUND, WIN, lead, worths
from rules.alveola.model import Look, Move, Options, Place, State, Step, View
from rules.alveola.scoring import team_points
from rules.alveola.tiles import Shape, Tile
from rules.alveola.turn import preview
from rules.contract import Critic, Fact, Level
from rules.search import race

_Turn = tuple[Move, ...]
_Piles = tuple[tuple[Tile, ...], ...]

_FAVOURITES, _OUTSIDERS = 6, 6
_HEATS = ((_FAVOURITES + _OUTSIDERS, 3), (2, 5), (1, 8))
_TURNS_AHEAD = 2
_WIN_POINTS = 3


class AlveolaCritic(Critic[State, View, Move, Options]):
    notable = 1.25

    def in_mid_turn(self, view: View) -> bool:
        """A look shows something new, so what follows it is a decision of its own."""
        turn = view.board.turn
        return turn.looking is None and (turn.step is not Step.TILE or turn.power is not None)

    def lead(self, view: View) -> float:
        assert view.seat is not None
        board = view.board
        rivals = [team_points(board, team[0]) for team in board.teams if view.seat not in team]
        return team_points(board, view.seat) - max(rivals)

    def weigh(self, view: View, played: _Turn, rng: Random) -> dict[_Turn, list[float]]:
        return self._race(view, [played, *_rivals(view, rng)], _HEATS, rng)

    def compare(self, view: View, turns: Sequence[_Turn], rng: Random) -> dict[_Turn, list[float]]:
        return self._race(view, turns, [(len(turns), sum(guesses for _, guesses in _HEATS))], rng)

    def foresee(self, view: View, turn: _Turn, rng: Random) -> list[Fact]:
        return [*facts.foresee(view, turn)]

    def gives_up(self, view: View, turn: _Turn) -> bool:
        return facts.gives_up(view, turn)

    def _race(
        self, view: View, turns: Sequence[_Turn], heats: Sequence[tuple[int, int]], rng: Random
    ) -> dict[_Turn, list[float]]:
        if any(isinstance(turn[-1], Look) for turn in turns):
            return {}
        seat = view.board.turn.seat
        starts = {turn: preview(view, turn)[0] for turn in turns}
        sketches = {turn: sketch_of(after, _TURNS_AHEAD, rng) for turn, after in starts.items()}

        def guess() -> Callable[[_Turn], float]:
            piles, luck = _piles(view, rng), rng.random()

            def worth(turn: _Turn) -> float:
                line = _foreseen(_with_piles(sketches[turn], piles, turn), Random(luck))
                # The replies are only likely, so no one moment of the line is trusted alone.
                return fmean(lead(sketch, _points(sketch), seat) for sketch in line)

            return worth

        return race(turns[0], turns[1:], guess, heats, self.budget)

    def imagine(self, view: View, options: Options, rng: Random) -> State:
        return State(view.components, f"{rng.getrandbits(128):x}", view.board, _piles(view, rng))


def _rivals(view: View, rng: Random) -> list[_Turn]:
    """The turns that look best at once, and some from all down the list to compare with."""
    sketch = sketch_of(view, 0, rng)
    start = Plan(sketch, power=view.board.turn.power)
    found = plans(start, BREADTH[Level.HARD], rng, legal.on_offer(view) if view.seen else ())
    ranked = sorted(found, key=lambda plan: -lead(sketch, worths(plan.after), sketch.seat))
    stride = len(ranked) // _OUTSIDERS + 1
    return [plan.moves for plan in ranked[:_FAVOURITES] + ranked[_FAVOURITES::stride]]


def _piles(view: View, rng: Random) -> _Piles:
    """From the top down."""
    hidden = {shape: unseen(view, shape) for shape in Shape}
    for tile in view.seen[1:]:
        hidden[tile.shape].remove(tile)
    for tiles in hidden.values():
        rng.shuffle(tiles)
    piles = []
    for index, (shape, pile) in enumerate(zip(view.components.ring, view.board.piles, strict=True)):
        known = view.seen if index == view.board.turn.looking else (pile.top,) if pile.top else ()
        piles.append((*known, *(hidden[shape].pop() for _ in range(pile.height - len(known)))))
    return tuple(piles)


def _with_piles(sketch: Sketch, piles: _Piles, turn: _Turn) -> Sketch:
    """The position after a turn, if the piles were these before it."""
    left = [list(pile) for pile in piles]
    for move in turn:
        if isinstance(move, Place):
            del left[move.pile][move.depth]
    bottom_up = tuple(tuple(reversed(pile)) for pile in left)
    return replace(sketch, setting=replace(sketch.setting, piles=bottom_up))


def _foreseen(sketch: Sketch, rng: Random) -> Iterator[Sketch]:
    """The position now and after each of a few turns, those that look best to their players."""
    yield sketch
    for _ in range(_TURNS_AHEAD):
        if not sketch.over:
            replies = [plan.after for plan in plans(Plan(sketch), REPLIES, rng)]
            leads = [lead(sketch, worths(after), sketch.seat) for after in replies]
            sketch = replies[leads.index(max(leads))]
        yield sketch


def _points(sketch: Sketch) -> list[float]:
    """Each team's worth in plain points, with less weight on an ending than the search gives it."""
    totals = worths(sketch)
    if sketch.over:
        return [total - (WIN - _WIN_POINTS) * (total == max(totals)) for total in totals]
    return totals if sketch.crowned is None else [total / LAST_ROUND for total in totals]
