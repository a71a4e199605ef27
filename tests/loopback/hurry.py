"""Runs inside the bot's process, and spares tests its waits. `Host.skip` is the other end."""

import asyncio
import os
import signal
from datetime import UTC, datetime, timedelta
from pathlib import Path

SKIP_FILE = Path("skipped-seconds")
PICTURE_TIMEOUT_SETTING = "LOOPBACK_PICTURE_TIMEOUT"
"""A variable that replaces the seconds for which a board waits for its picture."""


def set_picture_patience():
    from bot.work import drawing_pool

    drawing_pool.PICTURE_TIMEOUT = float(
        os.environ.get(PICTURE_TIMEOUT_SETTING, drawing_pool.PICTURE_TIMEOUT)
    )


def install():
    import discord

    from bot.client import Tablebee

    set_up, ahead, tasks = Tablebee.setup_hook, timedelta(), set()

    def read_clock():
        nonlocal ahead
        ahead = timedelta(seconds=int(SKIP_FILE.read_text()) if SKIP_FILE.exists() else 0)

    async def skip(bot):
        read_clock()
        if bot.healthy():
            await bot.tables.clocks.heartbeat(was_down=False)
        bot.scheduler._ring()  # Its timer runs on real time.
        print(f"{ahead.total_seconds():.0f} seconds have been skipped", flush=True)

    async def setup_hook(bot):
        # The loopback sends its servers at once, so there is no need to wait two seconds for more.
        bot._connection.guild_ready_timeout = 0.2
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGUSR1, lambda: tasks.add(asyncio.create_task(skip(bot)))
        )
        await set_up(bot)

    read_clock()
    discord.utils.utcnow = lambda: datetime.now(UTC) + ahead
    Tablebee.setup_hook = setup_hook
