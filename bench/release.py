"""This version against the first release, by turns, so that the machine can flatter neither."""

import asyncio
import json
import os
import shutil
import subprocess
import sys
from collections import Counter, defaultdict
from collections.abc import AsyncIterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from subprocess import PIPE
from tempfile import TemporaryDirectory

from bench.report import Row, ms, percentile
from tests.loopback.process import ROOT

RELEASE = "6052519"
_TURNS = {"start": 15, "first": 1, "idle": 12, "warm": 1, "play": 16, "peer": 1}
"""What `bench/probe.py` is asked for, and how often."""


async def measure(tables: int) -> AsyncIterator[Row]:
    old, new = map(_summary, await asyncio.to_thread(_by_turns, tables))

    def both(key: str) -> str:
        return f"{ms(new[key])}; the release {ms(old[key])}"

    less = old["cpu"] / new["cpu"]
    yield Row("CPU a move, all processes", f"{both('cpu')}: {less:.2f}× less", "1.6×", less >= 1.6)
    yield Row("Tap to picture, idle, p95", both("idle"), "no worse", new["idle"] <= old["idle"])
    yield Row("Start-up", both("start"), "within 10%", new["start"] <= 1.1 * old["start"])
    yield Row("Slowest picture just after a start", both("first"), "300 ms", new["first"] <= 0.3)
    yield Row(
        "Memory of all processes",
        f"{new['memory'] / 1e6:.0f} MB; the release {old['memory'] / 1e6:.0f} MB",
        "under 400 MB",
        new["memory"] < 400e6,
    )
    yield Row(
        "A crowded board against the `discord-games` peer, worst game",
        f"{new['peer']:.1f}× as fast; the release {old['peer']:.1f}×",
        "4×",
        new["peer"] >= 4 if new["peer"] else None,
    )


def _by_turns(tables: int) -> list[dict[str, list[float]]]:
    figures = [defaultdict(list), defaultdict(list)]
    with TemporaryDirectory() as folder, ExitStack() as stack:
        archive = f"{folder}/release.tar"
        subprocess.run(["git", "archive", f"--output={archive}", RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, folder)
        probes = [stack.enter_context(_probe(tree, tables)) for tree in (Path(folder), ROOT)]
        for probe in probes:
            probe.stdout.readline()
        for name in Counter(_TURNS).elements():
            for probe, own in zip(probes, figures, strict=True):
                print(name, file=probe.stdin, flush=True)
                for key, values in json.loads(probe.stdout.readline()).items():
                    own[key] += values
        for probe in probes:
            probe.stdin.close()
    return figures


def _probe(tree: Path, tables: int) -> subprocess.Popen[str]:
    command = sys.executable, "-P", str(ROOT / "bench/probe.py"), str(tables)
    environ = os.environ | {"PYTHONPATH": str(tree), "PYTHONDONTWRITEBYTECODE": ""}
    return subprocess.Popen(command, cwd=tree, env=environ, stdin=PIPE, stdout=PIPE, text=True)


def _summary(figures: dict[str, list[float]]) -> dict[str, float]:
    return {
        "start": median(figures["start"]),
        "first": max(figures["first"]),
        "idle": percentile(figures["idle"], 95),
        "cpu": sum(figures["cpu"]) / sum(figures["moves"]),
        "memory": max(figures["memory"]),
        "peer": min(figures["peer"], default=0),
    }
