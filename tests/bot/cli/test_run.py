import asyncio
import logging
import os
import subprocess
import sys
import time
from contextlib import suppress
from types import SimpleNamespace

import discord
import pytest

from bot.cli import run
from bot.cli.logs import _Formatter
from bot.cli.stopping import until_stopped
from bot.host import health
from bot.problem import Problem
from bot.settings import Settings

DAY = 86_400


def pause(remaining, seconds_left=DAY):
    limits = discord.SessionStartLimits(
        total=1000, remaining=remaining, reset_after=seconds_left * 1000, max_concurrency=1
    )
    return run.login_pause(limits)


def test_an_ordinary_restart_does_not_wait():
    assert pause(900) == 0


@pytest.mark.parametrize("lifetime", [0.5, 11, 60])
def test_a_crash_loop_leaves_logins_to_spare(lifetime):
    now, remaining = 0, 1000
    while (now := now + pause(remaining, DAY - now)) < DAY - 1e-6:
        remaining -= 1
        now += lifetime
        if now >= DAY:
            break
    assert 100 <= remaining < 500


def test_health_needs_a_recent_mark(tmp_path):
    database = tmp_path / "games.db"
    health.mark(database, healthy=True)
    health.check(database)
    (mark,) = tmp_path.iterdir()
    os.utime(mark, (time.time() - 100,) * 2)
    with pytest.raises(Problem, match="no sign of life for 10"):
        health.check(database)


async def test_the_pulse_follows_the_bot_and_outlives_a_full_disk(tmp_path, monkeypatch):
    monkeypatch.setattr(health, "INTERVAL", 0)
    settings = Settings(database=tmp_path / "games.db")
    script = iter([False, True, True, False, True])
    marked, beats = [], []

    def healthy():
        marked.append(bool(os.listdir(tmp_path)))  # noqa: PTH208
        return next(script)

    async def heartbeat():
        beats.append(len(marked))
        if len(beats) == 1:
            raise OSError("No space left on device")

    clocks = SimpleNamespace(heartbeat=heartbeat)
    bot = SimpleNamespace(healthy=healthy, tables=SimpleNamespace(clocks=clocks))
    bot.scheduler = SimpleNamespace(lateness=0)
    with pytest.raises(RuntimeError, match="StopIteration"):
        await asyncio.wait_for(run._keep_pulse(bot, settings), 10)
    assert beats == [2, 3, 5]
    assert marked == [False, False, False, True, False, True]


def test_health_fails_when_due_work_is_over_a_minute_late(tmp_path):
    health.mark(tmp_path / "games.db", True, late=60)
    health.check(tmp_path / "games.db")
    health.mark(tmp_path / "games.db", True, late=61)
    with pytest.raises(Problem, match="61 seconds late"):
        health.check(tmp_path / "games.db")


def test_the_token_is_cut_out_of_a_traceback():
    error = ValueError("Bot a.secret.token")
    record = logging.makeLogRecord({"msg": "failed", "exc_info": (ValueError, error, None)})
    assert _Formatter("a.secret.token").format(record).endswith("ValueError: Bot [token]")


async def test_a_job_that_loses_its_cancellation_is_cancelled_again():
    async def deaf():
        with suppress(asyncio.CancelledError):
            await asyncio.Event().wait()
        heard.append("once")
        await asyncio.Event().wait()

    heard = []
    async with asyncio.timeout(20):
        await until_stopped(deaf(), asyncio.sleep(0))
    assert heard == ["once"]


def test_the_package_runs_as_the_command():
    said = subprocess.check_output([sys.executable, "-m", "bot", "--help"], text=True)
    assert said.startswith("usage: tablebee")
