"""What the bot and the demo both do to start and to stop."""

import asyncio
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from bot.problem import Problem
from bot.store import Store, StoreError
from rules.games import KEYS, game_for


def check_data_file(key: str) -> None:
    """Raise BadComponents now, and not when someone first starts the game."""
    game = game_for(key)
    options = game.options_type()
    game.setup(game.seats_for(options)[-1], options, "check")


@asynccontextmanager
async def open_store(database: Path) -> AsyncIterator[Store]:
    for key in KEYS:
        check_data_file(key)
    try:
        store = await Store.open(database)
    except StoreError as error:
        raise Problem(str(error)) from None
    try:
        yield store
    finally:
        await store.close()


async def until_stopped(*jobs: Coroutine[Any, Any, object]) -> None:
    """Run the jobs until one ends or fails, or until SIGTERM or Ctrl+C, then cancel the rest."""
    stop = asyncio.Event()
    # Windows has no such handlers. There, Ctrl+C cancels this task, which does as well.
    with suppress(NotImplementedError):
        for number in (signal.SIGINT, signal.SIGTERM):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    tasks = [asyncio.create_task(job) for job in (*jobs, stop.wait())]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in done:
        task.result()
