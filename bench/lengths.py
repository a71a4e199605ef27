"""How long games last: the figures of `Game.waits`, and the days that a lobby makes of them."""

from collections.abc import AsyncIterator
from itertools import count
from random import Random
from statistics import mean

from bench.report import Row
from bot.records.pace import DAY, HOUR
from bot.tables import lengths
from rules.contract import AnyGame, Seat
from rules.games import KEYS, game_for
from rules.playout import playout

TOLERANCE = 0.25
AWAKE = 16 * HOUR


async def measure(games: int) -> AsyncIterator[Row]:
    for game in map(game_for, KEYS):
        for seats in range(max(2, game.seat_counts[0]), game.seat_counts.stop):
            played = [waits_in(game, seats, str(seed)) for seed in range(games)]
            pairs = [(mean(map(len, played)), game.waits.get(seats, 0))]
            for pace, looks in lengths.LOOKS_A_DAY.items():
                days = mean(_days(waits, looks, Random(n)) for n, waits in enumerate(played))
                pairs.append((days, lengths.days(game, seats, pace) or 0))
            yield Row(
                f"{game.key} for {seats}: waits, and days at a daily and a relaxed pace",
                ", ".join(f"{measured:.1f}" for measured, _stated in pairs),
                "near " + ", ".join(f"{stated:.0f}" for _measured, stated in pairs),
                all(abs(a - b) <= max(1, TOLERANCE * a) for a, b in pairs),
            )


def waits_in(game: AnyGame, seats: int, seed: str) -> list[set[Seat]]:
    """Who is waited for, each time that a game of normal computers passes to someone else."""
    waits: list[set[Seat]] = []
    state = game.setup(seats, game.options_type(), seed).state
    before: set[Seat] = set()
    for step in playout(game, state, ["normal"] * seats, Random(seed)):
        waited_for = set(game.to_act(step.before))
        all_have_answered = len(before) == 1 and len(waits[-1]) > 1
        if all_have_answered or not waited_for <= before:
            waits.append(waited_for)
        before = waited_for
    return waits


def _days(waits: list[set[Seat]], looks: int, rng: Random) -> float:
    """Everyone is awake for the same 16 hours, and looks once in each equal part of them."""
    times: dict[tuple[Seat, int], float] = {}

    def next_look(seat: Seat, now: float) -> float:
        for number in count(int(now // DAY) * looks):
            day, part = divmod(number, looks)
            at = times.setdefault((seat, number), day * DAY + (part + rng.random()) * AWAKE / looks)
            if at >= now:
                break
        return at

    now = 0.0
    for seats in waits:
        now = max(next_look(seat, now) for seat in sorted(seats))
    return now / DAY
