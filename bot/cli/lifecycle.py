"""What the bot and the demo both do to start and to stop."""

import asyncio
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from bot.problem import Problem
from bot.store import Store, StoreError
from bot.store.database import migrations, rows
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


def require_database(database: Path) -> None:
    if not database.is_file():
        raise Problem(
            f"There is no database at {database.absolute()}. "
            "Run this in the bot's folder, or set TABLEBEE_DATABASE."
        )


@asynccontextmanager
async def visit_store(database: Path, *, read_only: bool = False) -> AsyncIterator[Store]:
    """For a command that works whether or not the bot runs."""
    require_database(database)
    try:
        store = await Store.open(database, read_only=read_only, beside=True)
        try:
            async with store.reading() as db:
                if (await rows(db, "PRAGMA user_version"))[0][0] < len(migrations()):
                    raise Problem("The database is an earlier version's. Start this one first.")
            yield store
        finally:
            await store.close()
    except StoreError as error:
        raise Problem(str(error)) from None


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
        # Python 3.11's `wait_for` loses a cancellation that comes together with its result.
        while running := [task for task in tasks if task.cancel()]:
            await asyncio.wait(running, timeout=1)
    for task in done:
        task.result()
