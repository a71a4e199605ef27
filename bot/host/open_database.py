"""Opening the database for a command, with its faults put in the operator's words."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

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
