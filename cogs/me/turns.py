"""`/turns`: all of a person's tables, those that wait for them first."""

import logging
from typing import NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.events import actions
from bot.people import queue
from bot.records.table import Status, Table
from bot.tables import agenda
from bot.tables.loaded import LoadedTable
from cogs.discord_io.tap import Interaction, Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.screen import Button, Choice, Control, Menu, Screen
from cogs.kit.text import literal, shorten
from cogs.me.away import kind_of
from cogs.me.settings_panel import panel_button
from cogs.widgets.buttons import play_my_turns
from cogs.widgets.paging import Page, paged
from cogs.wording import trouble
from cogs.wording.tables import FACES, caption, link_to, link_to_place, title_of, when
from cogs.wording.tasks import task_line
from locales import N_, _, listing, ngettext

log = logging.getLogger(__name__)

ROOM = 3000
"""Characters of tables on a page. A message has 4,000, and Discord may count an emoji twice."""

_YOURS, _OTHERS, _STILL = range(3)
_HEADINGS = (N_("Waiting for you"), N_("Waiting for others"), N_("Not running"))


class _Line(NamedTuple):
    group: int
    deadline: int
    words: str
    leave: Choice | None = None


class Turns(commands.Cog):
    @app_commands.command(description=N_("Your tables, and which of them wait for you"))
    async def turns(self, interaction: Interaction) -> None:
        await Tap.answer(interaction, Verb.TURNS())


@tapped(Verb.TURNS)
async def list_turns(tap: Tap, number: Number = 0) -> None:
    lines = sorted(await _lines(tap), key=lambda line: (line.group, line.deadline))
    pages = paged(lines, room=ROOM, length=lambda line: len(line.words))
    page, yours = Page.among(pages, number), sum(line.group == _YOURS for line in lines)
    number, buttons = page.number, page.arrows(Verb.TURNS, ends=False)
    buttons.append(Button(_("Refresh"), Verb.TURNS(number), emoji="🔄"))
    buttons.append(panel_button())
    if lines:
        footer = ngettext(
            "{count} table, {yours} waiting for you",
            "{count} tables, {yours} waiting for you",
            len(lines),
            yours=yours,
        )
        text = f"{_page_text(pages[number])}\n{page.footer(footer)}"
    else:
        text = _("You have no seat at any open table. `/help` says how to open one.")
    controls: list[Control] = [[play_my_turns()], buttons] if yours else [buttons]
    # `/table leave` cannot reach a table in a server that the person, or the bot, has left.
    if seats := [line.leave for line in pages[number] if line.leave]:
        controls.append(Menu(_("Leave a table"), seats))
    await tap.reply(Screen(text, controls=controls))


async def _lines(tap: Tap) -> list[_Line]:
    lines = []
    for table, loaded in await queue.tables_of(tap.bot.tables, tap.user.id):
        if loaded is None:
            line: _Line | None = _Line(
                _STILL, 0, "⚠️ " + _("Cannot be shown: its game cannot be read.")
            )
        else:
            line = _state(loaded, tap.user.id) if table.is_open else None
            if line and table.seat_of(tap.user.id) is not None:
                line = line._replace(leave=Choice(caption(table), Verb.LEAVE(table=table.id)))
        if line and await tap.sees(table):
            lines.append(line._replace(words=f"{_title(table)}\n-# {line.words}"))
        elif line and (table.seat_of(tap.user.id) is not None or tap.user.id in table.invited):
            lines.append(_out_of_sight(table, is_shelved=bool(loaded and loaded.shelved)))
    for event in await actions.entered(tap.bot.tables, tap.user.id):
        if not await tap.sees_place(event.guild_id, event.place):
            name = kind_of(event)
            words = f"**{name}**\n-# ⚠️ " + _("You cannot view its channel")
            leave = Choice(name, Verb.EVENT_LEAVE(event.id))
            lines.append(_Line(_STILL, 0, f"{FACES[event.game].emoji} {words}", leave))
    return lines


def _out_of_sight(table: Table, *, is_shelved: bool) -> _Line:
    """It says nothing of the table but the way to leave it."""
    why = (
        _("I have been removed from its server") if is_shelved else _("You cannot view its channel")
    )
    words = f"{FACES[table.game].emoji} **{literal(title_of(table))}**\n-# ⚠️ {why}"
    return _Line(_STILL, 0, words, Choice(title_of(table), Verb.LEAVE(table=table.id)))


def _title(table: Table) -> str:
    link = _(
        "[Open]({link})", link=link_to_place(table) if table.messages.trouble else link_to(table)
    )
    return f"{FACES[table.game].emoji} **{literal(caption(table, 60))}** · {link}"


def _state(loaded: LoadedTable, user_id: int) -> _Line | None:
    table = loaded.table
    if waiting := queue.waiting_at(loaded, user_id):
        paused = "⏸️ " if table.paused else ""
        return _Line(_YOURS, waiting.until, paused + task_line(waiting, user_id))
    if table.seat_of(user_id) is None:
        leaver = table.leaver(user_id)
        if leaver and table.may_return(leaver) and not table.players[leaver.seat].vacant:
            text = _("The computer has your seat. **Take a seat** gets it back")
            return _Line(_OTHERS, 0, f"🤖 {text}")
        return None
    if table.messages.trouble:
        cause = trouble.explained(table)
        text = _("Cannot be shown. {cause} `/board` in its server resumes it.", cause=cause)
        return _Line(_STILL, 0, f"⚠️ {text}")
    if table.status is Status.LOBBY:
        closes = agenda.closes_at(loaded)
        return _Line(_STILL, closes, _("In the lobby, which closes {when}", when=when(closes)))
    if table.paused:
        return _Line(_STILL, 0, "⏸️ " + _("Paused"))
    if not table.waits:
        return _Line(_OTHERS, 0, _("The computer is thinking"))
    if table.has_offer_open:
        until = agenda.offer_stands_until(loaded)
        return _Line(
            _OTHERS, until, _("An offer to the others, which lapses {when}", when=when(until))
        )
    names = listing(literal(shorten(table.players[seat].name, 20)) for seat in table.waits)
    deadline = min(wait.deadline for wait in table.waits.values())
    return _Line(_OTHERS, deadline, _("{names}, due {when}", names=names, when=when(deadline)))


def _page_text(lines: list[_Line]) -> str:
    parts = []
    for group, heading in enumerate(_HEADINGS):
        if listed_here := [line.words for line in lines if line.group == group]:
            parts += [f"### {_(heading)}", *listed_here]
    return "\n".join(parts)
