"""`/history`: a person's finished games."""

from functools import partial

from bot.records.log import Result
from bot.records.people import Sight
from bot.records.table import Leaver, Player, Status, Table
from bot.store import club
from cogs.club.paging import arrows, page_of
from cogs.club.sight import sight_of
from cogs.club.variants import variant
from cogs.common.board import rating_change
from cogs.kit.screen import Choice, Menu, Route, Screen
from cogs.kit.tables import FACES, link_to, when
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import counted, listed, literal, ordinal, shorten


def route(user_id: int, game: str = "", page: str = "0") -> Route:
    return Route("history", arg=f"{user_id}|{game}|{page}")


@tapped("history")
async def show(tap: Tap) -> None:
    whose, game, number, *_ = [*tap.route.arg.split("|"), "", ""]
    user_id, sight = tap.number(whose), sight_of(tap)
    if (game and game not in FACES) or user_id.bit_length() > 63:
        raise UnknownControl
    async with tap.bot.store.reading() as db:
        ids = await club.finished_tables(db, sight, user_id, game or None)
        page = page_of(ids, tap.number(number))
        tables = await club.tables(db, page.ids)
        games = [(t, result) for t in tables if (result := await club.result(db, t.id, user_id))]
    if not games:
        who = "You have" if user_id == sight.user_id else "They have"
        what = f"game of {FACES[game].title}" if game else "game"
        await tap.reply(Screen(f"{who} not finished a {what} here yet."))
        return
    lines = [f"### {literal(games[0][1].name)}'s games"]
    lines += [_line(table, result, sight) for table, result in games]
    lines.append(page.footer("game"))
    replays = [
        Choice(_title(t), Route("replay", t.id), _outcome(t, result), FACES[t.game].emoji)
        for t, result in games
    ]
    buttons = arrows(page.number, page.last, partial(route, user_id, game))
    await tap.reply(Screen("\n".join(lines), controls=[Menu("Replay a game…", replays), buttons]))


def _title(table: Table) -> str:
    return f"{FACES[table.game].title} #{table.id}"


def _line(table: Table, result: Result, sight: Sight) -> str:
    headline = [f"**{_title(table)}**", _outcome(table, result), rating_change(result)]
    notes = [when(table.ended_at, "d"), variant(table.game, table.options)]
    if table.channel_id in sight.channels:
        notes.append(_company(table, result.user_id))
        notes.append(f"[Board]({link_to(table)})")
    lines = (" · ".join(filter(None, parts)) for parts in (headline, notes))
    return f"{FACES[table.game].emoji} " + "\n-# ".join(lines)


def _company(table: Table, user_id: int) -> str:
    everyone: list[Player | Leaver] = [*table.players, *table.leavers]
    others = [other.name for other in everyone if other.name and other.user_id != user_id]
    if computers := sum(p.is_computer and not p.substitute for p in table.players):
        others.append(counted(computers, "computer"))
    return f"with {literal(shorten(listed(others), 50))}" if others else "alone"


def _outcome(table: Table, result: Result) -> str:
    if table.leaver(result.user_id):
        return "Left the game"
    if table.status is not Status.FINISHED:
        return "Not played out"
    if FACES[table.game].game.cooperative:
        return "🏆 Won" if result.won else "Lost"
    place = "🏆 Won" if result.won else f"{ordinal(result.place)} of {len(table.players)}"
    return place if result.score is None else f"{place}, {counted(result.score, 'point')}"
