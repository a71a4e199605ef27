"""**Play my turns**: whatever waits for a person, one table after another, wherever they are."""

from dataclasses import replace
from typing import Literal

from bot.delivery.contents import BoardFacts
from bot.people import queue
from bot.people.queue import Task, Waiting
from bot.records.table import Status
from cogs.board.controls import decisions, own_controls, recap_button
from cogs.board.live_board import fitted
from cogs.discord_io.ids import Stamp
from cogs.discord_io.tap import Tap, tapped, way_on
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Control, Link, Screen
from cogs.kit.text import literal
from cogs.lobby.lobby_message import decline_button, fill_button, lobby_screen
from cogs.widgets.buttons import rules_button, skip_button
from cogs.wording.tables import FACES, caption, link_to, picture_of
from cogs.wording.telling import plan_stopped
from locales import _


@tapped(Verb.QUEUE, guarded=False)
async def show_next(tap: Tap, _step: Literal["", "next"] = "") -> None:
    """The table that the route names, if it waits; or else the most urgent."""
    tables, anew = tap.bot.tables, not tap.in_queue
    if waiting := await queue.left_for(tables, tap.user.id, tap.sees_place, anew=anew):
        named = (each for each in waiting if each.loaded.table.id == tap.route.table_id)
        await show_waiting(tap, next(named, waiting[0]), more=len(waiting) - 1)
    else:
        line, button = way_on(0)
        await tap.note(Screen(line, controls=[[button]]), in_place=True)


@tapped(Verb.SKIP, guarded=False)
async def skip(tap: Tap) -> None:
    await queue.skip(tap.bot.tables, tap.user.id, tap.route.table_id)
    await show_next(tap.at(0))


async def show_waiting(tap: Tap, waiting: Waiting, *preface: str, more: int = 0) -> None:
    facts = await tap.bot.boards.facts(waiting.loaded.table.id, tap.user.id)
    table, face = facts.loaded.table, FACES[facts.loaded.table.game]
    heading = [f"{face.emoji} **{literal(caption(table, 60))}**"]
    if table.guild_id:
        heading.append(f"<#{table.messages.place_id}>")
    if more:
        heading.append(_("{count} more after this", count=more))
    last = [skip_button(table.id), Button(_("Board"), Link(link_to(table)))]
    stopped = plan_stopped(facts.loaded, tap.user.id)
    above = "".join(f"{line}\n" for line in [*preface, " · ".join(heading), *stopped] if line)
    if table.status is Status.LOBBY:
        screen = _lobby(facts, waiting)
        screen = replace(screen, text=above + screen.text, controls=[*screen.controls, last])
    else:
        rows = _controls(facts, waiting, tap)
        screen = fitted(
            facts,
            above,
            picture_of(facts.loaded),
            [[*rows, last], [*rows, [recap_button(table), *last]]],
        )
    await tap.reply(screen, Stamp(table.id, table.decision))


def _lobby(facts: BoardFacts, waiting: Waiting) -> Screen:
    table = facts.loaded.table
    if waiting.task is Task.INVITATION:
        buttons = [Button(_("Join"), Verb.JOIN(table=table.id), "primary"), decline_button(table)]
    else:
        start = Button(_("Start"), Verb.START(table=table.id), "success")
        buttons = [start if waiting.task is Task.START else fill_button(table)]
        buttons.append(Button(_("Wait for more players"), Verb.WAIT_ON(table=table.id)))
    controls = [[*buttons, rules_button(table.game, table.id)]]
    return replace(lobby_screen(facts.loaded), controls=controls, people=None)


def _controls(facts: BoardFacts, waiting: Waiting, tap: Tap) -> list[Control]:
    loaded = facts.loaded
    table = loaded.table
    controls: list[Control] = []
    helps = [rules_button(table.game, table.id)]
    if waiting.task in (Task.TURN, Task.OFFER):
        controls += own_controls(loaded)
        if loaded.hints_allowed:
            helps.append(Button(_("Hint"), Verb.HINT(table=table.id)))
    else:
        controls += decisions(table)
    if loaded.is_worded(tap.user.id):
        helps.append(Button(_("Describe"), Verb.DESCRIBE(table=table.id), emoji="🗣️"))
    return [*controls, helps]
