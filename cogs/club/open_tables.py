"""`/tables`: the lobbies and running games that the asker can see."""

from bot.records.table import Status, Table
from bot.tables import club
from cogs.club.paging import arrows, page_asked, page_of
from cogs.club.variants import variant
from cogs.events.lists import running
from cogs.kit.screen import Route, Screen
from cogs.kit.sight import sight_of
from cogs.kit.tables import FACES, SHORT_PACES, caption, link_to
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal
from locales import N_, _, ngettext

_GROUPS = {Status.LOBBY: N_("Looking for players"), Status.PLAYING: N_("Under way")}


@tapped("tables", leisure=True)
async def show(tap: Tap) -> None:
    page = page_of(await club.open_ids(tap.bot.tables, sight_of(tap)), page_asked(tap))
    tables = await club.by_ids(tap.bot.tables, page.ids)
    lines, menus = ([], []) if page.number else await running(tap.bot.tables, sight_of(tap))
    if not tables and not lines:
        await tap.reply(Screen(_("No table is open here. `/help` says how to open one.")))
        return
    for status, heading in _GROUPS.items():
        if group := [_line(table) for table in tables if table.status is status]:
            lines += [f"### {_(heading)}", *group]
    lines.append(page.beneath(ngettext("{count} open table", "{count} open tables", page.total)))
    buttons = arrows(page.number, page.last, lambda arg: Route("tables", arg=arg))
    await tap.reply(Screen("\n".join(lines), controls=[*menus, buttons]))


def _line(table: Table) -> str:
    notes = [
        _("[Go to the table]({link})", link=link_to(table)),
        variant(table.game, table.options),
    ]
    notes.append(_("Paused") if table.paused else _(SHORT_PACES[table.pace]))
    if any(player.vacant for player in table.players):
        notes.append(_("A seat is open"))
    heading = f"{FACES[table.game].emoji} **{literal(caption(table, 70))}**"
    return f"{heading}\n-# {' · '.join(filter(None, notes))}"
