"""The `starts` option of a command: typed if it is understood, and otherwise chosen by taps."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from typing import Generic, TypeVar

import msgspec
from discord import app_commands

from bot.events.actions import FURTHEST_START, may_start_at
from bot.people import questions
from bot.records.pace import DAY
from bot.time.calendar import zone_named
from cogs.discord_io.tap import Interaction, Tap
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Screen
from cogs.kit.text import literal
from cogs.when.moments import read_start
from cogs.when.quiet_hours import moment_text
from cogs.widgets.moment_picker import local_time, moment_question
from locales import _
from rules.contract import Refusal

_Request = TypeVar("_Request")

BY_TAPS = "?"
_HOURS = (10, 14, 16, 18, 19, 20, 21)
"""Offered when a day is named without a time."""


@dataclass(frozen=True)
class Starts(Generic[_Request]):
    """Keeps a request until its start is known. `store` then gives the id that `show` takes.

    The handler of `verb` takes a question's id and an optional moment, for `answered`.
    """

    verb: Verb
    kind: type[_Request]
    store: Callable[[Tap, _Request, int], Awaitable[int]]
    show: Callable[[Tap, int], Awaitable[object]]

    async def typed(self, tap: Tap, request: _Request, text: str) -> None:
        tables, id_ = tap.bot.tables, tap.interaction.id
        reading = _read(text, await local_time(tap), tap.bot.now())
        if isinstance(reading, int):
            await self._show(tap, await self.store(tap, request, reading), reading)
        else:
            await questions.keep(tables, tap.user.id, id_, request, text)
            await self._ask(tap, id_, *reading)

    async def answered(self, tap: Tap, id_: int, moment: int) -> None:
        tables = tap.bot.tables
        question = await questions.read(tables, tap.user.id, id_)
        if moment:
            reading = _checked(await local_time(tap, moment), tap.bot.now())
        else:
            reading = _read(question.text, await local_time(tap, question.asked_at), tap.bot.now())
        if isinstance(reading, int):
            request = msgspec.json.decode(question.rest, type=self.kind)
            async with questions.answering(tables, tap.user.id, id_):
                stored = await self.store(tap, request, reading)
            await self._show(tap, stored, reading)
        else:
            await self._ask(tap, id_, *reading)

    async def _show(self, tap: Tap, stored: int, moment: int) -> None:
        await self.show(tap, stored)
        await tap.reply(Screen(await start_text(tap, moment)))

    async def _ask(self, tap: Tap, id_: int, why: str, offered: list[datetime]) -> None:
        text = "\n".join([why, _("When does it start?")]).lstrip()
        await tap.reply(moment_question(text, await local_time(tap), self.verb(id_), offered))


async def start_text(tap: Tap, moment: int) -> str:
    start = await local_time(tap, moment)
    zone = literal(str(start.tzinfo))
    return _("It starts on **{moment}**, {zone} time.", moment=moment_text(start), zone=zone)


async def suggest_starts(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """How the text so far is read, and the way to the menus."""
    bot = interaction.client
    zone = zone_named((await bot.tables.person(interaction.user.id)).zone)
    try:
        found = _readings(typed, datetime.fromtimestamp(bot.now(), zone))
    except Refusal:
        found = []
    values = {moment_text(at): f"{at:%Y-%m-%d %H:%M}" for at in found[:10]}
    values[_by_taps_label()] = BY_TAPS
    return [app_commands.Choice(name=name, value=value) for name, value in values.items()]


def _by_taps_label() -> str:
    return _("Choose the day and time from menus")


def _read(text: str, typed_at: datetime, now: int) -> int | tuple[str, list[datetime]]:
    """The start; or else why there is none, and the moments to offer."""
    if text.strip() in (BY_TAPS, _by_taps_label()):
        return "", []
    try:
        readings = _readings(text, typed_at)
    except Refusal as refusal:
        return _(refusal.phrase), []
    possible = [at for at in readings if may_start_at(int(at.timestamp()), now)]
    if not possible:
        return _checked(readings[0], now)
    if len(readings) > 1 or _may_mean_another_zone(text, typed_at):
        return "", possible
    return int(possible[0].timestamp())


def _readings(text: str, now: datetime) -> list[datetime]:
    found = []
    for moment in read_start(text, now):
        hours = [moment.at.replace(hour=hour) for hour in _HOURS if hour >= moment.at.hour]
        found += [moment.at] if moment.is_exact else [h for h in hours if h > now] or [moment.at]
    return [*dict.fromkeys(found)]


def _may_mean_another_zone(text: str, now: datetime) -> bool:
    """Someone who has set no zone seldom means UTC. A length of time is the same anywhere."""
    elsewhere = now.astimezone(timezone(timedelta(hours=1)))
    return str(now.tzinfo) == "UTC" and _readings(text, elsewhere) != _readings(text, now)


def _checked(start: datetime, now: int) -> int | tuple[str, list[datetime]]:
    if may_start_at(moment := int(start.timestamp()), now):
        return moment
    why = _(
        "I read that as **{moment}**, but the start must be within the next {days} days.",
        moment=moment_text(start),
        days=FURTHEST_START // DAY,
    )
    return why, []
