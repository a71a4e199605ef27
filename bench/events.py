"""Seating an event: how long it takes, and how it compares with drawing lots."""

import time
from collections import Counter
from collections.abc import AsyncIterator
from itertools import combinations, islice
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory

from bench.report import Row, ms
from bot.events.rounds import open_round
from bot.events.seating import MOST_ROUNDS, next_round, suited_length
from bot.events.standings import standings
from bot.records.event import Round
from tests.entrants import decide, event_of, kinds
from tests.room import open_room

TURNOUTS = (11, 32, 128)


async def measure(events: int) -> AsyncIterator[Row]:
    slowest = max(_slowest_round(kind) for kind in kinds())
    yield Row("Seating 128, slowest round of any kind", ms(slowest), "1 s", slowest < 1)
    took = await _opening_a_round()
    yield Row("Seating 128 and storing their 32 tables", ms(took), "1 s", took < 1)
    for people in TURNOUTS:
        rounds = suited_length(event_of(people))
        (repeats, gap), (repeats_by_lot, gap_by_lot) = (
            map(mean, zip(*(_played(people, rounds, n, lots) for n in range(events)), strict=True))
            for lots in (False, True)
        )
        yield Row(
            f"Seating {people} in fours for {rounds} rounds: repeat meetings; gap in points",
            f"{repeats:.1f}; {gap:.1f} (by lot: {repeats_by_lot:.1f}; {gap_by_lot:.1f})",
        )


async def _opening_a_round() -> float:
    with TemporaryDirectory() as folder:
        async with open_room(Path(folder) / "tablebee.db") as room:
            event, began = event_of(128, "alveola", id=1), time.monotonic()
            async with room.store.transaction() as db:
                await open_round(room.tables, db, event)
            return time.monotonic() - began


def _slowest_round(kind: tuple[str, dict[str, bool], int]) -> float:
    event, rng, times = event_of(128, *kind), Random(0), []
    for _ in range(MOST_ROUNDS):
        began = time.process_time()
        event.rounds.append(next_round(event))
        times.append(time.process_time() - began)
        decide(event.rounds[-1], rng)
    return max(times)


def _played(people: int, rounds: int, seed: int, by_lot: bool) -> tuple[int, float]:
    """How often a pair met again, and the mean gap between table mates before the last round."""
    event, rng, met = event_of(people, seed=str(seed)), Random(seed), Counter[tuple[int, int]]()
    for _ in range(rounds):
        points = {line.number: line.points for line in standings(event)}
        event.rounds.append(round_ := next_round(event))
        if by_lot:
            _redraw(round_, people, rng)
        pairs = [pair for match in round_.matches for pair in combinations(sorted(match.seats), 2)]
        met.update(pairs)
        decide(round_, rng)
    return met.total() - len(met), float(mean(abs(points[a] - points[b]) for a, b in pairs))


def _redraw(round_: Round, people: int, rng: Random) -> None:
    lots = iter(rng.sample(range(people), people))
    for match in round_.matches:
        match.seats = list(islice(lots, len(match.seats)))
