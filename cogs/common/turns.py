"""`/turns`: all of a person's tables, those that wait for them first."""

import logging
from typing import NamedTuple

import msgspec
from discord import app_commands
from discord.ext import commands

from bot.records.table import Status, Table
from bot.store import tables as stored
from bot.tables import agenda, votes
from bot.tables.sitting import Sitting
from cogs.kit.screen import Button, Choice, Control, Menu, Route, Screen
from cogs.kit.tables import FACES, caption, link_to, link_to_place, when
from cogs.kit.tap import Interaction, Tap, tapped
from cogs.kit.text import counted, listed, literal, shorten

log = logging.getLogger(__name__)

ROOM = 3000
"""Characters of tables on a page. A message has 4,000, and Discord may count an emoji twice."""
PER_PAGE = 10

_YOURS, _OTHERS, _STILL = range(3)
_HEADINGS = ("Waiting for you", "Waiting for others", "Not running")


class _Line(NamedTuple):
    group: int
    deadline: int
    words: str
    leave: Choice | None = None


class Turns(commands.Cog):
    @app_commands.command(description="Your tables, and which of them wait for you")
    async def turns(self, interaction: Interaction) -> None:
        await list_turns(await Tap.begin(interaction, Route("turns", arg="0")))


@tapped("turns")
async def list_turns(tap: Tap) -> None:
    lines = sorted(await _lines(tap), key=lambda line: (line.group, line.deadline))
    pages = _pages(lines)
    number = min(tap.number(), len(pages) - 1)
    buttons = []
    if number > 0:
        buttons.append(Button("Back", Route("turns", arg=str(number - 1)), emoji="◀️"))
    if number + 1 < len(pages):
        buttons.append(Button("Next", Route("turns", arg=str(number + 1)), emoji="▶️"))
    buttons.append(Button("Refresh", Route("turns", arg=str(number)), emoji="🔄"))
    buttons.append(Button("Reminders", Route("reminders"), emoji="🔔"))
    if lines:
        yours = sum(line.group == _YOURS for line in lines)
        footer = f"-# {counted(len(lines), 'table')}, {yours} waiting for you"
        footer += f" · Page {number + 1} of {len(pages)}" if len(pages) > 1 else ""
        text = f"{_page_text(pages[number])}\n{footer}"
    else:
        text = "You have no seat at any open table. `/help` says how to open one."
    controls: list[Control] = [buttons]
    # `/table leave` cannot reach a table in a server that the person, or the bot, has left.
    if seats := [line.leave for line in pages[number] if line.leave]:
        controls.append(Menu("Leave a table", seats))
    await tap.reply(Screen(text, controls=controls))


async def _lines(tap: Tap) -> list[_Line]:
    async with tap.bot.store.reading() as db:
        tables = await stored.open_naming(db, tap.user.id)
    lines = []
    for table in tables:
        try:
            sitting = await tap.bot.tables.read(table.id)
        except msgspec.DecodeError as error:
            log.warning("Table %s cannot be read: %s", table.id, error)
            line: _Line | None = _Line(_STILL, 0, "⚠️ Cannot be shown: its game cannot be read.")
        else:
            agenda.set_deadlines(sitting)  # The stored ones may not allow for an outage yet.
            line = _state(sitting, tap.user.id) if sitting.table.is_open else None
            if line and table.seat_of(tap.user.id) is not None:
                line = line._replace(leave=Choice(caption(table), Route("leave", table.id)))
        if line:
            lines.append(line._replace(words=f"{_title(table)}\n-# {line.words}"))
    return lines


def _title(table: Table) -> str:
    link = link_to_place(table) if table.messages.trouble else link_to(table)
    return f"{FACES[table.game].emoji} **{literal(caption(table, 60))}** · [Open]({link})"


def _state(sitting: Sitting, user_id: int) -> _Line | None:
    table = sitting.table
    seat = table.seat_of(user_id)
    if seat is None:
        return _without_a_seat(table, user_id)
    if sitting.shelved:
        return _Line(_STILL, 0, "⚠️ I have been removed from its server")
    if trouble := table.messages.trouble:
        return _Line(_STILL, 0, f"⚠️ Cannot be shown. {trouble} `/board` in its server resumes it.")
    if table.status is Status.LOBBY:
        closes = agenda.closes_at(sitting)
        return _Line(_STILL, closes, f"In the lobby, which closes {when(closes)}")
    if wait := table.waits.get(seat):
        due = "⏰ Your turn, and was due" if wait.overdue else "Your turn, due"
        due = "An offer to you, which lapses" if wait.optional else due
        return _Line(_YOURS, wait.deadline, f"{due} {when(wait.deadline)}")
    if table.proposal and seat in votes.undecided(table, table.proposal):
        lapses = votes.lapses_at(sitting, table.proposal)
        paused = "⏸️ Paused. " if table.paused else ""
        return _Line(
            _YOURS, lapses, f"{paused}🗳️ A proposal to answer, open until {when(lapses, 'f')}"
        )
    if table.paused:
        return _Line(_STILL, 0, "⏸️ Paused")
    if not table.waits:
        return _Line(_OTHERS, 0, "The computer is thinking")
    if table.has_offer_open:
        lapses = max(wait.deadline for wait in table.waits.values())
        return _Line(_OTHERS, lapses, f"An offer to the others, which lapses {when(lapses)}")
    late = table.overdue
    names = listed(literal(shorten(table.players[s].name, 20)) for s in late or table.waits)
    deadline = min(wait.deadline for wait in table.waits.values())
    if late:
        return _Line(_OTHERS, deadline, f"⏰ Time is up for {names}: you may choose what happens")
    return _Line(_OTHERS, deadline, f"{names}, due {when(deadline)}")


def _without_a_seat(table: Table, user_id: int) -> _Line | None:
    """Someone whose seat was voted away while they were gone has no other way to find out."""
    leaver = table.leaver(user_id)
    if leaver is None or leaver.barred:
        return None
    holder = table.players[leaver.seat]
    if holder.user_id is not None or holder.vacant or holder.conceded:
        return None
    return _Line(_OTHERS, 0, "🤖 The computer has your seat. **Take a seat** gets it back")


def _pages(lines: list[_Line]) -> list[list[_Line]]:
    pages: list[list[_Line]] = [[]]
    for line in lines:
        if len(pages[-1]) == PER_PAGE or len(_page_text([*pages[-1], line])) > ROOM:
            pages.append([])
        pages[-1].append(line)
    return pages


def _page_text(lines: list[_Line]) -> str:
    parts = []
    for group, heading in enumerate(_HEADINGS):
        if listed_here := [line.words for line in lines if line.group == group]:
            parts += [f"### {heading}", *listed_here]
    return "\n".join(parts)
