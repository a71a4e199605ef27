"""`/tables`: the lobbies and running games that the asker can see."""

from bot.club import lists
from bot.records.table import Status, Table
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.discord_io.viewer import sight_of
from cogs.events.lists import running
from cogs.kit.screen import Screen
from cogs.kit.text import literal
from cogs.widgets.paging import Page, paged
from cogs.wording.tables import FACES, caption, link_to, short_pace
from cogs.wording.variants import variant
from locales import N_, _, ngettext

_GROUPS = {Status.LOBBY: N_("Looking for players"), Status.PLAYING: N_("Under way")}


@tapped(Verb.TABLES, leisure=True)
async def show(tap: Tap, number: Number = 0) -> None:
    ids = await lists.open_ids(tap.bot.tables, sight_of(tap))
    page = Page.among(pages := paged(ids), number)
    tables = await lists.by_ids(tap.bot.tables, pages[page.number])
    lines, menus = ([], []) if page.number else await running(tap.bot.tables, sight_of(tap))
    if not tables and not lines:
        await tap.reply(Screen(_("No table is open here. `/help` says how to open one.")))
        return
    done = {table.id: await lists.progress(tap.bot.tables, table) for table in tables}
    for status, heading in _GROUPS.items():
        if group := [_line(table, done[table.id]) for table in tables if table.status is status]:
            lines += [f"### {_(heading)}", *group]
    lines.append(page.footer(ngettext("{count} open table", "{count} open tables", len(ids))))
    buttons = page.arrows(Verb.TABLES)
    await tap.reply(Screen("\n".join(lines), controls=[*menus, buttons]))


def _line(table: Table, done: float | None) -> str:
    notes = [
        _("[Go to the table]({link})", link=link_to(table)),
        variant(table.game, table.options),
    ]
    if table.paused:
        notes.append(_("Paused"))
    elif table.status is Status.LOBBY or table.is_timed:
        notes.append(short_pace(table))
    else:
        notes.append(_("No clock"))
    if done is not None:
        tenths = min(9, round(10 * done))
        notes.append(
            _("About {percent}% played", percent=10 * tenths) if tenths else _("Just begun")
        )
    if any(player.vacant for player in table.players):
        notes.append(_("A seat is open"))
    heading = f"{FACES[table.game].emoji} **{literal(caption(table, 70))}**"
    return f"{heading}\n-# {' · '.join(filter(None, notes))}"
