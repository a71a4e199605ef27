"""Gathering players, and starting the game."""

import secrets

from bot.records.log import Mover
from bot.records.people import User
from bot.records.table import Call, Player, Status, Why
from bot.tables.moves import write_entry
from bot.tables.sitting import Sitting
from rules.contract import Level, Refusal


def new_seed() -> str:
    return secrets.token_hex(16)


def invite(sitting: Sitting, user_id: int) -> None:
    table = sitting.table
    if table.seat_of(user_id) is None and user_id not in table.invited:
        table.invited.append(user_id)
        table.calls.append(Call(user_id, Why.INVITE, sitting.now))


def uninvite(sitting: Sitting, user_id: int) -> None:
    table = sitting.table
    table.invited = [invited for invited in table.invited if invited != user_id]
    table.calls = [call for call in table.calls if call.user_id != user_id]


def join(sitting: Sitting, user: User) -> None:
    _require_lobby(sitting)
    if sitting.table.seat_of(user.id) is not None:
        raise Refusal("You already have a seat at this table.")
    _seat(sitting, Player(user_id=user.id, name=user.name, active_at=sitting.now))
    uninvite(sitting, user.id)


def leave(sitting: Sitting, user_id: int) -> None:
    """Give up a seat or turn down an invitation. The last person out closes the lobby."""
    _require_lobby(sitting)
    table = sitting.table
    seat = table.seat_of(user_id)
    if seat is not None:
        del table.players[seat]
    elif user_id not in table.invited:
        raise Refusal("You have no seat at this table.")
    uninvite(sitting, user_id)
    sitting.changed()
    if table.host_id == user_id:
        table.host_id = next(iter(table.people.values()), None)
    if not table.people:
        sitting.end(Status.ABANDONED)


def close(sitting: Sitting, user_id: int) -> None:
    _require_host(sitting, user_id, "close the lobby")
    sitting.end(Status.ABANDONED)


def add_computer(sitting: Sitting, user_id: int, level: Level) -> None:
    _require_host(sitting, user_id, "add a computer")
    _seat(sitting, Player(level=level))


def remove_computer(sitting: Sitting, user_id: int, level: Level) -> None:
    _require_host(sitting, user_id, "remove a computer")
    players = sitting.table.players
    if Player(level=level) not in players:
        raise Refusal(f"There is no {level} computer at this table.")
    players.remove(Player(level=level))
    sitting.changed()


def start(sitting: Sitting, user_id: int) -> None:
    _require_host(sitting, user_id, "start the game")
    table, game = sitting.table, sitting.game
    seats, fewest = len(table.players), game.seats_for(sitting.options)[0]
    if seats < fewest:
        raise Refusal(
            f"This game needs at least {fewest} players, and has {seats}. "
            "Wait for someone to join, or add a computer."
        )
    table.seed = new_seed()
    dealt = game.setup(seats, sitting.options, table.seed)
    sitting.opening = sitting.state = dealt.state
    table.status = Status.PLAYING
    table.decision += 1
    table.rated = len(table.people) == seats and not sitting.hints_allowed
    table.invited, table.calls = [], []
    write_entry(sitting, None, Mover.TABLE, (), dealt.events, reveals=True)
    sitting.touch(user_id)
    sitting.restart_clocks()
    if not sitting.to_act:  # Chance alone can end a game before its first decision.
        sitting.end(Status.FINISHED)


def _seat(sitting: Sitting, player: Player) -> None:
    most = sitting.game.seats_for(sitting.options)[-1]
    if len(sitting.table.players) >= most:
        raise Refusal(f"There is no room: this game has {most} seats.")
    sitting.table.players.append(player)
    sitting.changed()


def _require_lobby(sitting: Sitting) -> None:
    if sitting.table.status is Status.PLAYING:
        raise Refusal("This game has already started.")
    if not sitting.table.is_open:
        raise Refusal("This lobby is closed. Open a new one with the game's `new` command.")


def _require_host(sitting: Sitting, user_id: int, deed: str) -> None:
    _require_lobby(sitting)
    if user_id != sitting.table.host_id:
        raise Refusal(f"Only the host can {deed}.")
