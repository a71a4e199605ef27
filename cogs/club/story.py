"""A game's past as numbered turns, which the log and the replay share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from bot.club import lists
from bot.records.log import Entry
from bot.tables.loaded import LoadedTable
from cogs.discord_io.tap import Tap
from cogs.discord_io.viewer import sight_of
from cogs.kit.screen import Screen
from cogs.kit.text import Names
from cogs.wording.tables import names_for
from cogs.wording.telling import told
from locales import _
from rules.contract import Refusal


class Turn(NamedTuple):
    entry: Entry
    names: Names
    """Of those who sat there then."""
    told: str


def turns(loaded: LoadedTable, entries: Iterable[Entry]) -> list[Turn]:
    """The set-up, then each entry that has something to tell. A secret move has no number."""
    found = []
    for entry in entries:
        text = "\n".join(told(loaded, entry))
        if text or not entry.number:
            names = names_for(loaded.table, entry)
            found.append(Turn(entry, names, text or _("The game is set up.")))
    return found


async def begun_game(tap: Tap) -> LoadedTable:
    """The tapped table. A finished game stays open to its players, even out of their sight."""
    loaded = await lists.begun_game(tap.bot.tables, sight_of(tap), tap.route.table_id)
    if loaded.table.is_open:
        await tap.require_sight(loaded.table.id)
    return loaded


async def present(tap: Tap, screen: Screen) -> None:
    """Turn the page in place, but open beside the list or menu that led here."""
    await (tap.reply if tap.route.arg else tap.add)(screen)


@contextmanager
def readable() -> Iterator[None]:
    try:
        yield
    except msgspec.ValidationError:
        raise Refusal(
            "This game was played under an earlier version of the rules, and I can no longer "
            "read it. Its result still counts."
        ) from None
