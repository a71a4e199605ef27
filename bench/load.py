"""Many tables under steady play, then faster and faster, and what that allows in a day."""

import os
from collections.abc import AsyncIterator, Iterator
from statistics import mean

from bench.club import Stock, open_club
from bench.report import Row, ms, percentile
from bench.traffic import Period, Traffic
from bot.gateway.pacing import PER_SECOND
from bot.records.pace import DAY

LATENCY = 0.1
ACKNOWLEDGED_WITHIN = 0.25
SHOWN_WITHIN = 1.0
MOST_MEMORY = 400e6
MOST_GROWTH = 0.05
"""From the middle fifth of the run to the last."""
STEP = 5
REQUIRED = 45


async def measure(
    stock: Stock, tables: int, rate: int, seconds: int, step_seconds: int, top_rate: int
) -> AsyncIterator[Row]:
    async with open_club(stock, tables) as club:
        bot = await club.host.run_bot()
        club.discord.faults.latency = LATENCY
        traffic = Traffic(club, bot.process.pid)
        cold = await traffic.run(max(1, rate // 2), step_seconds)
        yield Row(f"Load: {cold.rate} moves/s for {cold.seconds} s after a start", _summary(cold))
        steady = await traffic.run(rate, seconds)
        for row in _steady_rows(steady, tables):
            yield row
        traffic.browsing = True
        mixed = await traffic.run(rate, step_seconds)
        traffic.browsing = False
        yield Row(
            f"Load: {rate} moves/s with Back, Rules and To do",
            f"{ms(mixed.cpu / max(mixed.moves, 1))} of CPU a move; {_summary(mixed)}",
        )
        # Upwards until a rate fails or, if the steady one has, downwards until one holds.
        rising = _holds(steady)
        steps = range(rate + STEP, top_rate + 1, STEP) if rising else range(rate - STEP, 0, -STEP)
        best = steady if rising else Period(0, 0)
        for step in steps:
            period = await traffic.run(step, step_seconds)
            yield Row(f"Load: {step} moves/s for {step_seconds} s", _summary(period))
            best = period if _holds(period) else best
            if _holds(period) != rising:
                break
        taps = best.rate * len(best.timings) / max(best.moves, 1)
        yield Row(
            "Load: highest rate that holds",
            f"{best.rate} moves/s, which is {taps:.0f} taps/s",
            f"{REQUIRED} moves/s",
            best.rate >= REQUIRED,
        )
        complaints = [line for line in bot.output.splitlines() if "ERROR" in line]
        yield Row("Load: errors in the bot's log", f"{len(complaints)}", "none", not complaints)
        for row in _capacity_rows(steady, best.rate):
            yield row


def _p99s(period: Period) -> tuple[float, float]:
    acknowledged = [timing.acknowledged for timing in period.timings]
    return percentile(acknowledged, 99), percentile([timing.shown for timing in period.timings], 99)


def _holds(period: Period) -> bool:
    acknowledged, shown = _p99s(period)
    in_time = acknowledged < ACKNOWLEDGED_WITHIN and shown < SHOWN_WITHIN
    return in_time and not (period.failed or period.put_off) and max(period.memory) < MOST_MEMORY


def _summary(period: Period) -> str:
    acknowledged, shown = _p99s(period)
    return (
        f"p99 acknowledged {ms(acknowledged)} and shown {ms(shown)}, {period.failed} failed, "
        f"{period.posted / max(period.moves, 1):.0%} new boards, {max(period.memory) / 1e6:.0f} MB"
    )


def _steady_rows(period: Period, tables: int) -> Iterator[Row]:
    acknowledged, shown = _p99s(period)
    yield Row(
        f"Load: {tables:,} open tables, {period.rate} moves/s for {period.seconds} s",
        f"{period.moves:,} moves by {len(period.timings):,} taps, {period.posted:,} new boards, "
        f"{period.computer_turns} hard computer turns, {period.too_many} answers of 429",
    )
    slowest = max((timing.acknowledged for timing in period.timings), default=0)
    yield Row(
        "Load: slowest acknowledgement",
        ms(slowest) + (f", and {period.failed} moves failed" if period.failed else ""),
        "none later than 3 s",
        not period.failed,
    )
    for what, p99, target in (
        ("acknowledgement", acknowledged, ACKNOWLEDGED_WITHIN),
        ("new picture", shown, SHOWN_WITHIN),
    ):
        yield Row(f"Load: {what}", f"p99 {ms(p99)}", f"under {ms(target)}", p99 < target)
    yield memory_row("Load", period)


def memory_row(part: str, period: Period) -> Row:
    fifth = max(1, len(period.memory) // 5)
    middle, last = mean(period.memory[-3 * fifth :][:fifth]), mean(period.memory[-fifth:])
    return Row(
        f"{part}: memory of all processes",
        f"peak {max(period.memory) / 1e6:.0f} MB; {middle / 1e6:.0f} MB in the middle fifth of "
        f"the run and {last / 1e6:.0f} MB in the last",
        f"under {MOST_MEMORY / 1e6:.0f} MB, and flat to {MOST_GROWTH:.0%}",
        max(period.memory) < MOST_MEMORY and last <= middle * (1 + MOST_GROWTH),
    )


def _capacity_rows(period: Period, best: int) -> Iterator[Row]:
    moves, counted = max(period.moves, 1), period.counted
    per_move, cpu = counted.total() / moves, period.cpu / moves
    per_post = (counted["POST"] + counted["DELETE"]) / max(counted["POST"], 1)
    methods = ", ".join(f"{n / moves:.2f} {method}" for method, n in counted.most_common())
    yield Row(
        "Requests under Discord's 50 a second",
        f"{per_move:.2f} a move ({methods}); {per_post:.2f} for a move that posts a new board",
    )
    cores = os.cpu_count() or 1
    ceilings = {"the rate limit": PER_SECOND / per_move, f"the CPU ({cores} cores)": cores / cpu}
    yield Row(
        "Which limit comes first",
        f"{min(ceilings, key=ceilings.__getitem__)}, at {ms(cpu)} of CPU a move: "
        + ", and ".join(f"{name} allows {rate:.0f} moves/s" for name, rate in ceilings.items()),
    )
    yield Row(
        "Moves a day for one process",
        f"{best * DAY:,} at the highest rate that holds; the rate limit would allow "
        f"{round(PER_SECOND / per_post * DAY, -4):,.0f} if every move posted a new board",
    )
