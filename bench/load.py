"""Many tables under steady play, then faster and faster, and what that allows in a day."""

import os
from collections.abc import AsyncIterator, Iterator
from statistics import mean

from bench.club import Stock, open_club
from bench.report import Row, ms, percentile
from bench.traffic import Tenure, Traffic
from bot.gateway.pacing import PER_SECOND
from bot.records.pace import DAY

LATENCY = 0.1
ACKNOWLEDGED_WITHIN = 0.25
SHOWN_WITHIN = 1.0
MOST_MEMORY = 400e6
MOST_GROWTH = 0.05
"""From the middle fifth of the run to the last."""
STEP = 5
REQUIRED = 35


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
        best = steady if rising else Tenure(0, 0)
        for step in steps:
            spell = await traffic.run(step, step_seconds)
            yield Row(f"Load: {step} moves/s for {step_seconds} s", _summary(spell))
            best = spell if _holds(spell) else best
            if _holds(spell) != rising:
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


def _p99s(spell: Tenure) -> tuple[float, float]:
    acknowledged = [timing.acknowledged for timing in spell.timings]
    return percentile(acknowledged, 99), percentile([timing.shown for timing in spell.timings], 99)


def _holds(spell: Tenure) -> bool:
    acknowledged, shown = _p99s(spell)
    in_time = acknowledged < ACKNOWLEDGED_WITHIN and shown < SHOWN_WITHIN
    return in_time and not (spell.failed or spell.put_off) and max(spell.memory) < MOST_MEMORY


def _summary(spell: Tenure) -> str:
    acknowledged, shown = _p99s(spell)
    return (
        f"p99 acknowledged {ms(acknowledged)} and shown {ms(shown)}, {spell.failed} failed, "
        f"{spell.posted / max(spell.moves, 1):.0%} new boards, {max(spell.memory) / 1e6:.0f} MB"
    )


def _steady_rows(spell: Tenure, tables: int) -> Iterator[Row]:
    acknowledged, shown = _p99s(spell)
    yield Row(
        f"Load: {tables:,} open tables, {spell.rate} moves/s for {spell.seconds} s",
        f"{spell.moves:,} moves by {len(spell.timings):,} taps, {spell.posted:,} new boards, "
        f"{spell.computer_turns} hard computer turns, {spell.too_many} answers of 429",
    )
    slowest = max((timing.acknowledged for timing in spell.timings), default=0)
    yield Row(
        "Load: slowest acknowledgement",
        ms(slowest) + (f", and {spell.failed} moves failed" if spell.failed else ""),
        "none later than 3 s",
        not spell.failed,
    )
    for what, p99, target in (
        ("acknowledgement", acknowledged, ACKNOWLEDGED_WITHIN),
        ("new picture", shown, SHOWN_WITHIN),
    ):
        yield Row(f"Load: {what}", f"p99 {ms(p99)}", f"under {ms(target)}", p99 < target)
    yield memory_row("Load", spell)


def memory_row(part: str, spell: Tenure) -> Row:
    fifth = max(1, len(spell.memory) // 5)
    middle, last = mean(spell.memory[-3 * fifth :][:fifth]), mean(spell.memory[-fifth:])
    return Row(
        f"{part}: memory of all processes",
        f"peak {max(spell.memory) / 1e6:.0f} MB; {middle / 1e6:.0f} MB in the middle fifth of "
        f"the run and {last / 1e6:.0f} MB in the last",
        f"under {MOST_MEMORY / 1e6:.0f} MB, and flat to {MOST_GROWTH:.0%}",
        max(spell.memory) < MOST_MEMORY and last <= middle * (1 + MOST_GROWTH),
    )


def _capacity_rows(spell: Tenure, best: int) -> Iterator[Row]:
    moves, counted = max(spell.moves, 1), spell.counted
    per_move, cpu = counted.total() / moves, spell.cpu / moves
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
