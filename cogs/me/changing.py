"""What the settings of `/reminders` share."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.records.people import Person, PingsBy
from bot.time.calendar import next_digest
from cogs.discord_io import ids
from cogs.discord_io.tap import Tap
from cogs.discord_io.verbs import UnknownControl
from cogs.kit.screen import Screen
from cogs.kit.text import literal, shorten
from cogs.kit.typed import key_of, spellings_in, tidied, understood
from locales import _, language, pgettext, speaking
from rules.contract import Refusal


@dataclass
class Unsettled(Exception):
    """A setting is unchanged, and the screen asks for it by taps."""

    screen: Callable[[str], Screen]
    """It is given the id of the control to follow after the answer, which may be empty."""


@asynccontextmanager
async def changing(tap: Tap) -> AsyncIterator[Person]:
    async with tap.bot.tables.change_person(tap.user.id) as person:
        yield person
        person.language = language()
        if person.delivery is PingsBy.DIGEST:
            person.digest_at = next_digest(person, tap.bot.now())


def is_one_of(text: str, spellings: Callable[[], str]) -> bool:
    words = []
    for code in understood():
        with speaking(code):
            words += spellings_in(spellings())
    return key_of(tidied(text)) in map(key_of, words)


def is_off(text: str) -> bool:
    return is_one_of(text, lambda: pgettext("typed", "off, none, no, clear, reset"))


def refused(option: str, refusal: Refusal) -> str:
    unchanged = _("`{option}` is unchanged.", option=option)
    return f"⚠️ {unchanged} {_(refusal.phrase)}"


def which(text: str) -> str:
    return "❓ " + _("What does **{text}** mean?", text=literal(shorten(text, 100)))


async def go_on(tap: Tap, then: str) -> None:
    if (route := ids.read(then)) is None:
        raise UnknownControl
    await tap.follow(route)
