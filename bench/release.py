"""This version against the first release, by turns, so that the machine can flatter neither."""

import asyncio
import json
import os
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.report import Row, ms
from tests.loopback.process import ROOT

RELEASE = "6052519"
TURNS = 2


async def measure(tables: int, seconds: int) -> AsyncIterator[Row]:
    with TemporaryDirectory() as folder:
        await _run(ROOT, "git", "archive", f"--output={folder}/release.tar", RELEASE)
        await _run(Path(folder), "tar", "xf", "release.tar")
        probe = sys.executable, "-P", str(ROOT / "bench/probe.py"), str(tables), str(seconds)
        runs = [json.loads(await _run(tree, *probe)) for tree in (Path(folder), ROOT) * TURNS]
    old, new = ({key: median(run[key] for run in runs[n::2]) for key in runs[0]} for n in (0, 1))

    def both(key: str) -> str:
        return f"{ms(new[key])}; the release {ms(old[key])}"

    less = old["cpu"] / new["cpu"]
    yield Row("CPU a move, all processes", f"{both('cpu')}: {less:.2f}× less", "1.6×", less >= 1.6)
    yield Row("Tap to picture, idle, p95", both("idle"), "no worse", new["idle"] <= old["idle"])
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


async def _run(tree: Path, *command: str) -> bytes:
    environ = os.environ | {"PYTHONPATH": str(tree)}
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, cwd=tree, env=environ, stdout=pipe)
    output, _ = await process.communicate()
    assert process.returncode == 0, command
    return output
