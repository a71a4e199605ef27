"""The files that hold people's data: keeping them private, and deleting the bot's own copies."""

import logging
import os
import re
import shutil
from contextlib import suppress
from pathlib import Path

from bot.records.pace import DAY
from bot.settings import Settings
from bot.store.ledger import Ledger

_log = logging.getLogger(__name__)

UNFINISHED_PREFIX, UNFINISHED_NAME = ".tablebee-", "copy.db"
"""A copy is made under this name, in a temporary folder with this prefix."""

_STAMP = r"\.\d{8}-\d{6}"
_SIDE_FILE = "(-wal|-shm|-journal)?"
_OTHERS = 0o077
"""The permissions of everyone but a file's owner."""


async def expire(settings: Settings, bot_id: int, now: int) -> None:
    """Delete the copies that are too old or too many. Their dates play no part in it."""
    name, ledger = re.escape(settings.database.name), Ledger(settings.database)
    daily = rf"{name}\.{bot_id}{_STAMP}\.daily"
    ownerless = rf"{name}{_STAMP}\.daily{_SIDE_FILE}"  # As 0.2 named them.
    unfinished = rf"({re.escape(UNFINISHED_PREFIX)}|\.{name}\.daily-)[a-z0-9_]{{8}}"
    set_aside = rf"{_names(settings.database)}({_STAMP}\.replaced|\.v\d+\.backup){_SIDE_FILE}"

    await ledger.pass_time(now, settings.deletions_remembered_for)
    found = _matching(settings, f"{daily}|{ownerless}|{set_aside}")
    found += [path for path in _matching(settings, unfinished) if (path / UNFINISHED_NAME).exists()]
    ages = await ledger.ages(found)

    dailies = [copy for copy in ages if re.fullmatch(daily, copy.name)]
    surplus = dailies[: -settings.backups_kept] if settings.backups_kept else []
    for copy, age in ages.items():
        is_left_over = re.fullmatch(f"{ownerless}|{unfinished}", copy.name)
        limit = max(settings.backups_kept, 7) * DAY if is_left_over else settings.copies_kept_for
        if age >= limit or copy in surplus:
            _delete(copy)


def make_private(settings: Settings) -> None:
    """Close what 0.2 left open to other users. New files are private from the start: see `cli`."""
    kinds = (
        r"(\.\d+)?" + _STAMP + r"\.(daily|backup|replaced|restoring)|\.(v\d+\.backup|lock|alive)"
    )
    own = _matching(settings, rf"(ledger\.)?{_names(settings.database)}({kinds})?{_SIDE_FILE}")
    exposed = [file for file in own if _is_exposed(file)]
    known = {*own, *_folders(settings)}
    home = Path(os.path.expanduser("~")).resolve()  # noqa: PTH111 (Path's raises without a home.)
    for folder in {file.parent for file in exposed} - {Path.cwd(), home}:
        # A folder is the bot's own if it holds nothing else, and nothing of another user's.
        owner = folder.stat().st_uid
        if all(path in known and path.stat().st_uid == owner for path in folder.iterdir()):
            exposed.insert(0, folder)
    for path in exposed:
        try:
            path.chmod(path.stat().st_mode & ~_OTHERS)
        except OSError as error:
            _log.warning("Other users can read %s, and that cannot be changed: %s", path, error)


def _is_exposed(file: Path) -> bool:
    return file.is_file() and bool(file.stat().st_mode & _OTHERS)


def _names(database: Path) -> str:
    """A pattern for its name, and for that of the file behind it if it is a link."""
    return f"({re.escape(database.name)}|{re.escape(database.resolve().name)})"


def _folders(settings: Settings) -> set[Path]:
    """The default backup folder is among them, since it may have been used before another."""
    database = settings.database
    folders = (database.resolve().parent, database.parent, database.parent / "backups")
    return {folder.resolve() for folder in (*folders, settings.daily_folder)}


def _matching(settings: Settings, pattern: str) -> list[Path]:
    found: list[Path] = []
    for folder in _folders(settings):
        with suppress(OSError):  # It need not exist, and `doctor` reports one that is of no use.
            found += [path for path in folder.iterdir() if re.fullmatch(pattern, path.name)]
    return found


def _delete(copy: Path) -> None:
    try:
        if copy.is_dir():
            shutil.rmtree(copy)
        else:
            copy.unlink(missing_ok=True)
    except OSError as error:
        _log.warning("%s has expired, but cannot be deleted: %s", copy, error)
    else:
        _log.info("Deleted %s, which had expired", copy)
