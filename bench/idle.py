"""One tap at a time, on a bot with nothing else to do."""

from collections.abc import AsyncIterator, Sequence

from bench.club import Stock, TimedTable, Timing, open_club
from bench.report import Row, ms, percentile

TARGET = 0.08


async def measure(stock: Stock, tables: int, moves: int) -> AsyncIterator[Row]:
    async with open_club(stock, tables) as club:
        await club.host.run_bot()
        shown = [timing.shown for timing in await _one_by_one(club.tables, moves)]
    yield Row(
        "Tap to new picture, idle bot",
        f"p50 {ms(percentile(shown, 50))}, p95 {ms(percentile(shown, 95))}, of {len(shown)} taps",
        f"p95 under {ms(TARGET)}",
        percentile(shown, 95) < TARGET,
    )


async def _one_by_one(tables: Sequence[TimedTable], moves: int) -> list[Timing]:
    """Time so many moves, each at another table, after as many again to fill the sprite caches."""
    chosen = [table for table in tables if not table.against_computer][: 2 * moves]
    made = [await table.timed_move() for table in chosen]
    return [timing for move in made[len(made) // 2 :] for timing in move]
