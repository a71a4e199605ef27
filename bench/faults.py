"""Does the bot lose anything when it is killed? Run `python -m bench.faults [KILLS [SEED]]`."""

import argparse
import asyncio
import shutil
import time
from pathlib import Path
from tempfile import mkdtemp

from tqdm import trange

from tests.loopback.crashes import Crashes
from tests.loopback.process import Host
from tests.loopback.server import Discord

LATENCY = 0.04
"""Widens the moments between a request's effect and its answer, in which a kill hurts most."""


async def run(kills: int, seed: int, folder: Path) -> None:
    began = time.monotonic()
    async with Discord(keep_bodies=False) as discord, Host(discord, folder) as host:
        discord.faults.latency = LATENCY
        crashes = Crashes(discord, host, seed, events=True)
        for _ in trange(kills, unit=" kills", leave=False):
            await crashes.live_and_die()
        await crashes.finish()
    for name, number in sorted(crashes.tally.items()):
        print(f"{number:>7,} {name}")
    minutes = (time.monotonic() - began) / 60
    print(f"No move was lost or played twice, and every table ended ({minutes:.0f} minutes).")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kills", type=int, nargs="?", default=200)
    parser.add_argument("seed", type=int, nargs="?", default=0)
    arguments = parser.parse_args()
    folder = Path(mkdtemp(prefix="tablebee-faults-"))
    print(f"If the run fails, its database stays in {folder}.", flush=True)
    asyncio.run(run(arguments.kills, arguments.seed, folder))
    shutil.rmtree(folder)


if __name__ == "__main__":
    main()
