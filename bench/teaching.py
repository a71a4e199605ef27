"""Whether Review finds a mistake that was planted in a hard computer's game, and little else."""

import time
from collections.abc import AsyncIterator, Callable, Sequence
from random import Random
from statistics import fmean
from typing import Any, NamedTuple

from bench.report import Row
from rules import review
from rules.alveola.scoring import team_points
from rules.contract import AnyGame, Seat
from rules.games import KEYS
from rules.honeypot.scoring import totals
from rules.playout import Step, playout
from tests.specimens import face_of

NAMED, MOST_UNPLANTED, MOST_SECONDS = 0.85, 1, 10
TRIES = 12


class Yardstick(NamedTuple):
    """The rulebook's score, and how much less of it at once makes a turn clearly worse."""

    score: Callable[[Any, Seat], int]
    clearly: int


YARDSTICKS = {
    "honigtoepfchen": Yardstick(lambda state, seat: len(state.meadow.honey), 1),
    "honk": Yardstick(
        lambda state, seat: state.players[seat].eggs + sum(state.won_values[seat]), 4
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


async def measure(games: int) -> AsyncIterator[Row]:
    for key in KEYS:
        face, trials, seed = face_of(key), [], 0
        while len(trials) < games:
            if planted := planted_game(face.game, face.new_options(), seed := seed + 1):
                trials.append(trial(face.game, planted))
        named, unplanted = sum(t.named for t in trials), fmean(t.unplanted for t in trials)
        slowest = max(t.seconds for t in trials)
        yield Row(
            f"Review names a planted mistake, {face.title}",
            f"in {named} of {games} games",
            f"{NAMED:.0%}",
            named >= NAMED * games,
        )
        yield Row(
            f"Turning points with none planted, {face.title}",
            f"{unplanted:.2f} a game",
            f"under {MOST_UNPLANTED}",
            unplanted < MOST_UNPLANTED,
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
    players = ["hard"] * counts[seed % len(counts)]
    opening = game.setup(len(players), options, f"teaching {seed}").state
    steps = list(playout(game, opening, players, rng))
    decisions = _decisions(game, steps)
    for decision in rng.sample(decisions, len(decisions)):
        if mistake := _mistake(game, steps[decision.at : decision.at + len(decision.moves)], rng):
            rest = playout(game, mistake[-1].played.state, players, rng)
            changed = _decisions(game, [*steps[: decision.at], *mistake, *rest])
            return Planted(decisions, changed, decision.at)
    return None


def trial(game: AnyGame, planted: Planted) -> Trial:
    began = time.process_time()
    verdicts = [review.judge(game, each) for each in planted.without]
    seconds = time.process_time() - began
    # The two games are the same up to the mistake, and so are the verdicts.
    again = [v for v in verdicts if v.at < planted.at]
    again += [review.judge(game, each) for each in planted.with_it if each.at >= planted.at]
    named = any(point.at == planted.at for point in review.turning_points(again))
    return Trial(named, len(review.turning_points(verdicts)), seconds)


def _decisions(game: AnyGame, steps: Sequence[Step]) -> list[review.PlayedTurn]:
    return review.played_turns(
        game, steps[0].before, [(s.seat, s.move, s.seat == 0) for s in steps]
    )


def _mistake(game: AnyGame, turn: Sequence[Step], rng: Random) -> list[Step]:
    """The first random turn that scores clearly less at once, if one of a few does."""
    score, clearly = YARDSTICKS[game.key]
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
