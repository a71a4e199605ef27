"""The figures of a series."""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist, fmean
from typing import Any, TypeAlias

from msgspec import Struct, to_builtins

from bot.cli.simulate.series import Record, Series
from rules.games import game_for

Interval: TypeAlias = tuple[float, float]


class Spread(Struct, frozen=True):
    mean: float
    least: int
    most: int

    @classmethod
    def of(cls, numbers: Sequence[int]) -> "Spread":
        return cls(fmean(numbers), min(numbers), max(numbers))


class Thinking(Struct, frozen=True):
    """CPU time per turn."""

    mean_ms: float
    worst_ms: float


class TurnOrder(Struct, frozen=True):
    """Wins by where a player sat, clockwise from the first player."""

    win_rate: list[float]
    interval: list[Interval]
    fair_share: float
    first_player_advantage: float


class Summary(Struct, frozen=True):
    """What `--json` prints. Its lists go in the order of `--seats`."""

    game: str
    options: dict[str, Any]
    games: int
    seed: str
    seats: list[str]
    win_rate: list[float]
    interval: list[Interval]
    score: list[Spread]
    thinking: list[Thinking]
    turn_order: TurnOrder | None
    """None where all are on one side, or the players differ, as skill would swamp the order."""
    turns: Spread
    moves: Spread


def wilson(rate: float, games: int) -> Interval:
    """The 95% Wilson interval, which stays honest for rates near 0 and 1."""
    weight = NormalDist().inv_cdf(0.975) ** 2 / games
    centre = (rate + weight / 2) / (1 + weight)
    reach = sqrt(weight * rate * (1 - rate) + weight**2 / 4) / (1 + weight)
    return max(0.0, centre - reach), min(1.0, centre + reach)


def summarise(series: Series, records: Sequence[Record]) -> Summary:
    players = range(len(series.players))
    rates = [fmean(game.wins[game.seating[player]] for game in records) for player in players]
    return Summary(
        game=series.key,
        options=to_builtins(series.options),
        games=len(records),
        seed=series.seed,
        seats=list(series.players),
        win_rate=rates,
        interval=[wilson(rate, len(records)) for rate in rates],
        score=[
            Spread.of([game.scores[game.seating[player]] for game in records]) for player in players
        ],
        thinking=[_thinking(records, player) for player in players],
        turn_order=_turn_order(series, records),
        turns=Spread.of([sum(effort.turns for effort in game.efforts) for game in records]),
        moves=Spread.of([game.moves for game in records]),
    )


def _thinking(records: Sequence[Record], player: int) -> Thinking:
    efforts = [game.efforts[game.seating[player]] for game in records]
    turns = max(1, sum(effort.turns for effort in efforts))
    return Thinking(
        mean_ms=1000 * sum(effort.seconds for effort in efforts) / turns,
        worst_ms=1000 * max(effort.worst for effort in efforts),
    )


def _turn_order(series: Series, records: Sequence[Record]) -> TurnOrder | None:
    seats = len(series.players)
    sides = len(game_for(series.key).teams(seats, series.options))
    if sides == 1 or len(set(series.players)) > 1:
        return None
    rates = [
        fmean(game.wins[(game.first + later) % seats] for game in records) for later in range(seats)
    ]
    intervals = [wilson(rate, len(records)) for rate in rates]
    return TurnOrder(rates, intervals, 1 / sides, rates[0] - 1 / sides)
