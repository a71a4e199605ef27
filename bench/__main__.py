"""Measures Tablebee, and prints every figure that the manual gives. Use an idle machine."""

import argparse
import asyncio
import os
import platform
import sqlite3
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import PIL

from bench import (
    balance,
    events,
    fairness,
    habits_honeypot,
    history,
    idle,
    leagues,
    lengths,
    load,
    pictures,
    pings,
    plans,
    playouts,
    puzzles,
    scale,
    sharing,
    strength,
    taps,
    teaching,
    typed,
    yardstick_honk,
)
from bench.club import Stock
from bench.positions import play_some
from bench.report import HEADING

_WITH_STOCK = ("idle", "load", "fairness", "history", "pings", "scale")
PARTS = (
    *_WITH_STOCK,
    *("pictures", "playouts", "typed", "events", "sharing", "taps", "leagues", "plans", "lengths"),
    *("puzzles", "teaching", "yardstick", "habits", "strength", "balance"),
)
_OPTIONS = {
    "boards": (30, "crowded boards timed for each game"),
    "playout-seconds": (2, "CPU seconds of random games, for each game and peer"),
    "positions": (50, "different positions of each game among the tables"),
    "tables": (10_000, "open tables; the scale part also stores ten times as many"),
    "moves": (150, "moves timed one by one, in the idle and scale parts"),
    "games": (40, "of each game, with a mistake planted, in the teaching part"),
    "duels": (200, "games for each pair of players, in the yardstick, habits and strength parts"),
    "deals": (1000, "games for each figure of balance, and for Honigtöpfchen's odds"),
    "slow-games": (100, "played in simulated days, with and without plans"),
    "puzzles": (50, "of each game, in the puzzles part"),
    "rate": (20, "moves a second under steady load"),
    "seconds": (120, "of steady load"),
    "step-seconds": (30, "at each other rate"),
    "top-rate": (60, "the highest rate to try"),
}


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m bench", description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    for name, (default, text) in _OPTIONS.items():
        parser.add_argument(
            f"--{name}", type=positive, default=default, metavar="N", help=f"{text} ({default})"
        )
    args = parser.parse_args()
    if unknown := [part for part in args.parts if part not in PARTS]:
        parser.error(f"there is no part {unknown[0]!r}: choose from {', '.join(PARTS)}")
    return args


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError(text)
    return int(text)


def machine() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(": ")[2] for line in lines if line.startswith("model name"))
    return (
        f"Measured on {os.cpu_count()} cores ({next(names, platform.machine())}), "
        f"{platform.system()}, Python {platform.python_version()}, Pillow {PIL.__version__} and "
        f"SQLite {sqlite3.sqlite_version}."
    )


async def run(args: argparse.Namespace, folder: Path) -> bool:
    """Whether every target holds."""
    chosen = args.parts or PARTS
    print(f"{machine()}\n\n{HEADING}", flush=True)
    stock = Stock(folder / "stock.db", [])
    if set(chosen) & set(_WITH_STOCK):
        stock = stock._replace(positions=await play_some(stock.database, args.positions))
    parts = {
        "pictures": pictures.measure(args.boards),
        "playouts": playouts.measure(args.playout_seconds),
        "idle": idle.measure(stock, args.tables, args.moves),
        "load": load.measure(
            stock, args.tables, args.rate, args.seconds, args.step_seconds, args.top_rate
        ),
        "lengths": lengths.measure(30),
        "typed": typed.measure(),
        "taps": taps.measure(),
        "events": events.measure(10),
        "leagues": leagues.measure(),
        "plans": plans.measure(args.slow_games, 600),
        "teaching": teaching.measure(args.games),
        "yardstick": yardstick_honk.measure(args.duels),
        "habits": habits_honeypot.measure(args.duels),
        "strength": strength.measure(args.duels, args.deals),
        "balance": balance.measure(args.deals),
        "puzzles": puzzles.measure(args.puzzles),
        "sharing": sharing.measure(),
        "fairness": fairness.measure(stock, args.step_seconds, args.rate),
        "history": history.measure(stock, args.step_seconds),
        "pings": pings.measure(stock),
        "scale": scale.measure(stock, args.tables, args.moves),
    }
    all_hold = True
    for part in chosen:
        async for row in parts[part]:
            print(row, flush=True)
            all_hold &= row.holds is not False
    return all_hold


def main() -> int:
    args = arguments()
    with TemporaryDirectory() as folder:
        return 0 if asyncio.run(run(args, Path(folder))) else 1


if __name__ == "__main__":
    sys.exit(main())
