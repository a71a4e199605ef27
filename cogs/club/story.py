"""A game's past as numbered turns, which the log and the replay share."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

from bot.records.log import Entry
from bot.tables import club
from bot.tables.sitting import Sitting
from cogs.club.sight import sight_of
from cogs.kit.screen import Screen
from cogs.kit.tables import FACES, names_then
from cogs.kit.tap import Tap
from cogs.kit.text import Names
from locales import _
from rules.contract import Refusal


class Turn(NamedTuple):
    entry: Entry
    names: Names
    """Of those who sat there then."""
    told: str


def turns(sitting: Sitting, entries: Iterable[Entry]) -> list[Turn]:
    """The set-up, then each entry that has something to tell. A secret move has no number."""
    face, found = FACES[sitting.table.game], []
    for entry in entries:
        names = names_then(sitting.table, entry.number)
        told = "\n".join(filter(None, (face.tell(e, names) for e in sitting.events(entry))))
        if told or not entry.number:
            found.append(Turn(entry, names, told or _("The game is set up.")))
    return found


async def begun_game(tap: Tap) -> Sitting:
    """The tapped table, for someone who can see it or has played at it."""
    return await club.begun_game(tap.bot.tables, sight_of(tap), tap.route.table_id)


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
