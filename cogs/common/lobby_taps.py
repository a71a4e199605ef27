"""The taps on a lobby, and Rematch, which opens one."""

from bot.store import tables as stored
from bot.tables import lobby
from bot.tables.sitting import Sitting
from cogs.kit.opening import Wish, open_lobby
from cogs.kit.tap import Tap, UnknownControl, tapped
from rules.contract import Level, Refusal


@tapped("join")
async def join(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.join(sitting, tap.user)
    await tap.finish("You have a seat in the lobby.")


@tapped("leave-lobby")
async def leave(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.leave(sitting, tap.user.id)
    await tap.finish("You have left the lobby.")


@tapped("start")
async def start(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.start(sitting, tap.user.id)
    await tap.show()


@tapped("add-computer")
async def add_computer(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.add_computer(sitting, tap.user.id, _level(tap))
    await tap.show()


@tapped("remove-computer")
async def remove_computer(tap: Tap) -> None:
    async with tap.change() as sitting:
        lobby.remove_computer(sitting, tap.user.id, _level(tap))
    await tap.show()


@tapped("rematch")
async def rematch(tap: Tap) -> None:
    """The first tap opens a lobby, which the others' taps join. With no others, it starts."""
    tables = tap.bot.tables
    async with tap.bot.store.transaction() as db, tables.change_in(db, tap.route.table_id) as old:
        table = old.table
        if table.is_open:
            raise UnknownControl
        if table.seat_of(tap.user.id) is None and not table.leaver(tap.user.id):
            raise Refusal(f"A rematch is for those who played. `/{table.game} new` opens a table.")
        waiting = table.rematch_id and await stored.load(db, table.rematch_id)  # It may be deleted.
        if waiting and waiting.table.is_open:
            rematch_id = waiting.table.id
            async with tables.change_in(db, rematch_id) as sitting:
                lobby.join(sitting, tap.user)
        else:
            rematch_id = table.rematch_id = await open_lobby(tap, db, _same_again(old))
            async with tables.change_in(db, rematch_id) as sitting:
                if len(sitting.table.players) == len(table.players):
                    lobby.start(sitting, tap.user.id)
    await tap.at(rematch_id).show()


def _same_again(sitting: Sitting) -> Wish:
    table = sitting.table
    computers = [p.level for p in table.players if p.is_computer and not p.substitute]
    return Wish(
        table.game, sitting.options, table.pace, table.hints, computers, table.people.values()
    )


def _level(tap: Tap) -> Level:
    if tap.route.arg not in list(Level):
        raise UnknownControl
    return Level(tap.route.arg)
