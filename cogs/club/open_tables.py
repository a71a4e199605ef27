"""`/tables`: the lobbies and running games that the asker can see."""

from bot.records.table import Status, Table
from bot.store import club
from cogs.club.paging import arrows, page_asked, page_of
from cogs.club.sight import sight_of
from cogs.club.variants import variant
from cogs.kit.screen import Route, Screen
from cogs.kit.tables import FACES, caption, link_to
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal


@tapped("tables")
async def show(tap: Tap) -> None:
    sight = sight_of(tap)
    async with tap.bot.store.reading() as db:
        page = page_of(await club.open_tables(db, sight), page_asked(tap))
        tables = await club.tables(db, page.ids)
    if not tables:
        await tap.reply(Screen("No table is open here. `/help` says how to open one."))
        return
    lines = []
    for heading, status in (("Looking for players", Status.LOBBY), ("Under way", Status.PLAYING)):
        if group := [_line(table) for table in tables if table.status is status]:
            lines += [f"### {heading}", *group]
    lines.append(page.footer("open table"))
    buttons = arrows(page.number, page.last, lambda arg: Route("tables", arg=arg))
    await tap.reply(Screen("\n".join(lines), controls=[buttons]))


def _line(table: Table) -> str:
    notes = [f"[Go to the table]({link_to(table)})", variant(table.game, table.options)]
    notes.append("Paused" if table.paused else f"{table.pace.title()} pace")
    if any(player.vacant for player in table.players):
        notes.append("A seat is open")
    heading = f"{FACES[table.game].emoji} **{literal(caption(table, 70))}**"
    return f"{heading}\n-# {' · '.join(filter(None, notes))}"
