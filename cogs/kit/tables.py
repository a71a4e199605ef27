"""How any table is named, linked to and read."""

import msgspec

from bot.records.pace import Pace
from bot.records.table import Table
from bot.tables.sitting import Sitting
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import Route
from cogs.kit.text import Names, one_line, shorten
from render.kit.palette import SEATS

FACES: dict[str, AnyFace] = {}
"""By the game's key. Each game's cog enters its own."""

PACES = {
    Pace.LIVE: "Live: 5 minutes a turn",
    Pace.DAILY: "Daily: 24 hours a turn",
    Pace.RELAXED: "Relaxed: 3 days a turn",
}


def names_at(table: Table) -> Names:
    computers = [f"{look.name} bot" for look in SEATS[: len(table.players)]]
    for leaver in table.leavers:
        computers[leaver.seat] = f"Computer for {leaver.name}"
    return Names(
        [player.name or name for player, name in zip(table.players, computers, strict=True)]
    )


def names_then(table: Table, entry: int) -> Names:
    """Of those who sat there when that entry of the log was made."""
    players = [
        msgspec.structs.replace(player, name=table.holder(seat, entry).name)
        for seat, player in enumerate(table.players)
    ]
    leavers = [gone for gone in table.leavers if entry >= gone.entries]
    return names_at(msgspec.structs.replace(table, players=players, leavers=leavers))


def caption(table: Table, limit: int = 80) -> str:
    """Plain text that tells a table from others: "HONK! #12: Ada, Ben"."""
    people = ", ".join(one_line(table.players[seat].name) for seat in table.people)
    return shorten(f"{FACES[table.game].title} #{table.id}: {people}", limit)


def link_to(table: Table) -> str:
    """To the live message. A link that is to last needs `link_to_place`, as boards are replaced."""
    board = table.messages.board
    return f"{link_to_place(table)}/{board.message_id}" if board else link_to_place(table)


def link_to_place(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id or '@me'}/{table.messages.place_id}"


def rules_route(key: str, page: int = 0, table_id: int = 0) -> Route:
    return Route("rules", table_id, f"{key}|{page}")


def when(moment: int, style: str = "R") -> str:
    """A time that each reader sees in their own zone: "R" is relative, "f" is date and time."""
    return f"<t:{moment}:{style}>"


def reader_at(sitting: Sitting, user_id: int) -> Reader[object]:
    """All that a person may know of a game that has begun."""
    table = sitting.table
    seat = table.seat_of(user_id)
    if seat is None:
        return Reader(sitting.view(None), None, names_at(table))
    player = table.players[seat]
    return Reader(sitting.view(seat), seat, names_at(table), player.draft, player.declines_through)
