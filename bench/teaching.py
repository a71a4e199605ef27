"""Whether Review finds a mistake that was planted in a hard computer's game, and little else."""

import time
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from functools import partial
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from bench.cores import of_the_first
from bench.report import Row
from cogs.kit.face import AnyFace
from render.kit.charts import course
from render.kit.encoding import drawn
from rules import review
from rules.alveola.scoring import team_points
from rules.contract import AnyGame, Level, Seat
from rules.games import KEYS
from rules.honeypot.scoring import totals
from rules.playout import Step
from rules.search import USUAL, Budget
from tests.specimens import face_of

NAMED, MOST_UNPLANTED, MOST_SECONDS, FIRST_PAGE = 0.85, 1, 10, 3
TRIES = 12


class Yardstick(NamedTuple):
    """The rulebook's score, and how much less of it at once makes a turn clearly worse."""

    score: Callable[[Any, Seat], int]
    clearly: int
    rivals: Budget = USUAL
    """How long the seats think that are not reviewed."""


YARDSTICKS = {
    "honigtoepfchen": Yardstick(lambda state, seat: len(state.meadow.honey), 1),
    "honk": Yardstick(
        lambda state, seat: state.players[seat].eggs + sum(state.won_values[seat]), 4, Budget(0.1)
    ),
    "honeypot": Yardstick(lambda state, seat: totals(state.board.agents)[seat], 8),
    "alveola": Yardstick(lambda state, seat: team_points(state.board, seat), 4),
}


class Planted(NamedTuple):
    """One seat's turns in a game without the mistake, and in the game that followed from it."""

    without: list[review.PlayedTurn]
    with_it: list[review.PlayedTurn]
    at: int


class Trial(NamedTuple):
    named: bool
    unplanted: int
    """Turning points in the same game without the mistake."""
    seconds: float
    first_page: float
    """The seconds of those that it takes to work out and draw the chart."""


async def measure(games: int) -> AsyncIterator[Row]:
    for key in KEYS:
        for row in rows(face_of(key), of_the_first(games, partial(trial, key))):
            yield row


def rows(face: AnyFace, trials: Sequence[Trial]) -> Iterator[Row]:
    named, unplanted = sum(t.named for t in trials), fmean(t.unplanted for t in trials)
    slowest, first_page = max(t.seconds for t in trials), max(t.first_page for t in trials)
    yield Row(
        f"Review names a planted mistake, {face.title}",
        f"in {named} of {len(trials)} games",
        f"{NAMED:.0%}",
        named >= NAMED * len(trials),
    )
    yield Row(
        f"Turning points with none planted, {face.title}",
        f"{unplanted:.2f} a game",
        f"under {MOST_UNPLANTED}",
        unplanted < MOST_UNPLANTED,
    )
    yield Row(
        f"A review's first page, {face.title}",
        f"at most {first_page:.2f} s",
        f"{FIRST_PAGE} s",
        first_page <= FIRST_PAGE,
    )
    yield Row(
        f"A review of a whole game, {face.title}",
        f"{fmean(t.seconds for t in trials):.1f} s, at most {slowest:.1f} s",
        f"under {MOST_SECONDS} s",
        slowest < MOST_SECONDS,
    )


def planted_game(game: AnyGame, options: Any, seed: int) -> Planted | None:
    """Of seat 0, at each table size by turns. None if it never had a clearly worse turn."""
    rng, counts = Random(seed), game.seats_for(options)
    opening = game.setup(counts[seed % len(counts)], options, f"teaching {seed}").state
    steps = list(_played_on(game, opening, rng))
    decisions = _decisions(game, steps)
    for decision in rng.sample(decisions, len(decisions)):
        if mistake := _mistake(game, steps[decision.at : decision.at + len(decision.moves)], rng):
            rest = _played_on(game, mistake[-1].played.state, rng)
            changed = _decisions(game, [*steps[: decision.at], *mistake, *rest])
            return Planted(decisions, changed, decision.at)
    return None


def trial(key: str, seed: int) -> Trial | None:
    face = face_of(key)
    game = face.game
    if not (planted := planted_game(game, face.new_options(), seed)):
        return None
    began = time.process_time()
    leads = [game.critic.lead(each.view) for each in planted.without]
    drawn(partial(course, "Your lead", leads, [], None))
    first_page = time.process_time() - began
    verdicts = [review.judge(game, each) for each in planted.without]
    seconds = time.process_time() - began
    # The two games are the same up to the mistake, and so are the verdicts.
    again = [v for v in verdicts if v.at < planted.at]
    again += [review.judge(game, each) for each in planted.with_it if each.at >= planted.at]
    named = any(point.at == planted.at for point in review.turning_points(again))
    return Trial(named, len(review.turning_points(verdicts)), seconds, first_page)


def _played_on(game: AnyGame, state: Any, rng: Random) -> Iterator[Step]:
    while waited_for := game.to_act(state):
        seat = waited_for[0]
        budget = YARDSTICKS[game.key].rivals if seat else USUAL
        for move in game.think_within(game.view(state, seat), Level.HARD, rng, budget):
            step = Step(state, seat, move, game.play(state, seat, move))
            yield step
            state = step.played.state


def _decisions(game: AnyGame, steps: Sequence[Step]) -> list[review.PlayedTurn]:
    return review.played_turns(
        game, steps[0].before, [(s.seat, s.move, s.seat == 0) for s in steps]
    )


def _mistake(game: AnyGame, turn: Sequence[Step], rng: Random) -> list[Step]:
    """The first random turn that scores clearly less at once, if one of a few does."""
    score, clearly, _ = YARDSTICKS[game.key]
    for _ in range(TRIES):
        other = _random_turn(game, turn[0].before, rng)
        if score(turn[-1].played.state, 0) - score(other[-1].played.state, 0) >= clearly:
            return other
    return []


def _random_turn(game: AnyGame, state: Any, rng: Random) -> list[Step]:
    steps = []
    while not steps or (0 in game.to_act(state) and game.critic.in_mid_turn(game.view(state, 0))):
        move = rng.choice(game.legal_moves(game.view(state, 0)))
        steps.append(Step(state, 0, move, game.play(state, 0, move)))
        state = steps[-1].played.state
    return steps
