"""Gathering players, and starting the game."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from bot.records.log import Mover
from bot.records.mentions import Command
from bot.records.people import User
from bot.records.table import Call, Exit, Leaver, Player, Status, Table, Why
from bot.tables.loaded import Sitting
from bot.tables.moves import write_entry
from bot.time.calendar import Calendar
from rules.contract import Level, Played, Refusal, Seat
from rules.phrase import Phrase

_MOST_DEALS = 200


def new_seed() -> str:
    return secrets.token_hex(16)


def size(sitting: Sitting) -> int:
    """How many seats the lobby has."""
    return sitting.table.wanted or sitting.game.seats_for(sitting.options)[-1]


def seated(table: Table) -> dict[Seat, Player]:
    """A lobby's players by the seats that they will have. A rematch keeps the old ones."""
    kept = {table.seating.index(p.user_id): p for p in table.players if _has_kept_seat(table, p)}
    seats = range(max(len(table.seating), len(table.players)))
    is_kept = [user_id is not None for user_id in table.seating] + [False] * len(table.players)
    spare = sorted((seat for seat in seats if seat not in kept), key=is_kept.__getitem__)
    others = (player for player in table.players if not _has_kept_seat(table, player))
    return dict(sorted((kept | dict(zip(spare, others, strict=False))).items()))


def held(sitting: Sitting) -> dict[int, int]:
    """By user, until when a seat is held for them."""
    table, running = sitting.table, Calendar(sitting.outages)
    until = {user: running.after(at, table.pace.period) for user, at in table.invited_at.items()}
    return {user_id: at for user_id, at in until.items() if at > sitting.now}


def free_seats(sitting: Sitting, for_user: int | None = None) -> int:
    return size(sitting) - len(sitting.table.players) - len(held(sitting).keys() - {for_user})


def anyone_starts_at(sitting: Sitting) -> int | None:
    """From when all who are seated may start, and not just the host."""
    table = sitting.table
    if not table.ready_since:
        return None
    return Calendar(sitting.outages).after(table.ready_since, table.pace.period)


def all_are_people(table: Table) -> bool:
    """Only such a game can be rated."""
    return len(table.people) == len(table.players)


def invite(sitting: Sitting, user_id: int) -> None:
    _require_lobby(sitting)
    table = sitting.table
    if table.seat_of(user_id) is None and user_id not in table.invited:
        if free_seats(sitting) < 1:
            raise Refusal("Nobody else can be invited: every seat is taken, or held for someone.")
        table.invited.append(user_id)
        table.invited_at[user_id] = sitting.now
        table.calls.append(Call(user_id, Why.INVITE, sitting.now))


def invite_as(sitting: Sitting, user_id: int, guests: Sequence[int]) -> None:
    _require_lobby(sitting)
    if sitting.table.seat_of(user_id) is None:
        raise Refusal("Only those who have a seat here can invite others.")
    for guest in guests:
        invite(sitting, guest)


def uninvite(sitting: Sitting, user_id: int) -> None:
    table = sitting.table
    was_awaited = table.invited == [user_id]
    table.invited = [invited for invited in table.invited if invited != user_id]
    table.invited_at.pop(user_id, None)
    table.calls = [call for call in table.calls if call.user_id != user_id]
    if was_awaited:
        _call_host(sitting)


def join(sitting: Sitting, user: User) -> None:
    _require_lobby(sitting)
    if sitting.table.seat_of(user.id) is not None:
        raise Refusal("You already have a seat at this table.")
    if sitting.table.leaver(user.id):
        raise Refusal("A moderator freed your seat here, so you cannot join again.")
    _seat(sitting, Player(user_id=user.id, name=user.name, active_at=sitting.now))
    uninvite(sitting, user.id)


def leave(sitting: Sitting, user_id: int) -> None:
    """Give up a seat or turn down an invitation. The last person out closes the lobby."""
    _require_lobby(sitting)
    table = sitting.table
    seat = table.seat_of(user_id)
    if seat is not None:
        _unseat(sitting, seat)
    elif user_id not in table.invited:
        raise Refusal("You have no seat at this table.")
    table.seating = [None if kept == user_id else kept for kept in table.seating]
    if table.host_id == user_id:
        table.host_id = next(iter(table.people.values()), None)
    uninvite(sitting, user_id)
    if not table.people:
        sitting.end(Status.ABANDONED)


def free(sitting: Sitting, seat: Seat) -> None:
    """A moderator's doing: the person cannot join again."""
    user_id, name = sitting.table.people[seat], sitting.table.players[seat].name
    leave(sitting, user_id)
    gone = Leaver(user_id=user_id, name=name, seat=0, substitute=False, barred=True, how=Exit.FREED)
    sitting.table.leavers.append(gone)
    sitting.tell(user_id, Why.SEAT_LOST)


def close(sitting: Sitting, user_id: int) -> None:
    require_host(sitting, user_id, Phrase("Only the host can close the lobby."))
    sitting.end(Status.ABANDONED)


def add_computer(sitting: Sitting, user_id: int, level: Level) -> None:
    require_host(sitting, user_id, Phrase("Only the host can add a computer."))
    _seat(sitting, Player(level=level))


def remove_computer(sitting: Sitting, user_id: int, level: Level) -> None:
    require_host(sitting, user_id, Phrase("Only the host can remove a computer."))
    players = sitting.table.players
    if Player(level=level) not in players:
        raise Refusal("There is no such computer at this table.")
    _unseat(sitting, players.index(Player(level=level)))


def choose_first(sitting: Sitting, user_id: int, seat: Seat | None) -> None:
    _arrange(sitting, user_id, [] if seat is None else [seat])
    sitting.table.first = seat


def swap(sitting: Sitting, user_id: int, one: Seat, other: Seat) -> None:
    """Teams go by seat, so this is how they are chosen."""
    _arrange(sitting, user_id, [one, other])
    table, by_seat = sitting.table, seated(sitting.table)
    by_seat[one], by_seat[other] = by_seat[other], by_seat[one]
    table.players = [*by_seat.values()]
    if table.seating:
        table.seating[one], table.seating[other] = by_seat[one].user_id, by_seat[other].user_id
    if table.first in (one, other):
        table.first = other if table.first == one else one


def start(sitting: Sitting, user_id: int) -> None:
    _require_starter(sitting, user_id)
    seats, fewest = len(sitting.table.players), sitting.game.seats_for(sitting.options)[0]
    if seats < fewest:
        raise Refusal(
            "This game needs at least {fewest} players, and has {seats}. "
            "Wait for someone to join, or add a computer.",
            fewest=fewest,
            seats=seats,
        )
    sitting.touch(user_id)
    begin(sitting)


def fill(sitting: Sitting, user_id: int) -> None:
    """Start, with computers in the seats that are needed."""
    _require_starter(sitting, user_id)
    table = sitting.table
    needed = table.wanted or sitting.game.seats_for(sitting.options)[0]
    table.players += [Player() for _seat in range(needed - len(table.players))]
    start(sitting, user_id)


def settle(sitting: Sitting) -> None:
    """After any change: start a table that has its players, or else see whether it could."""
    table = sitting.table
    if table.status is not Status.LOBBY:
        return
    if 0 < table.wanted <= len(table.players):
        begin(sitting)
    elif not _could_start(sitting):
        table.ready_since = 0
        sitting.hush(Why.READY)
    else:
        table.ready_since = table.ready_since or sitting.now
        if len(table.players) == size(sitting):
            _call_host(sitting)


def begin(sitting: Sitting, position: Any = None) -> None:
    """From a new deal, or from a `position`."""
    table = sitting.table
    _take_seats(sitting)
    table.seed = new_seed()
    dealt = _deal(sitting) if position is None else Played(position, ())
    sitting.opening = sitting.state = dealt.state
    table.status = Status.PLAYING
    table.decision += 1
    table.rated = all_are_people(table) and not sitting.hints_allowed
    table.invited, table.invited_at, table.seating = [], {}, []
    table.calls, table.leavers = [], []
    write_entry(sitting, None, Mover.TABLE, (), dealt.events, reveals=True)
    sitting.restart_clocks()
    if not sitting.to_act:  # Chance alone can end a game before its first decision.
        sitting.end(Status.FINISHED)


def require_host(sitting: Sitting, user_id: int, otherwise: Phrase) -> None:
    _require_lobby(sitting)
    if user_id != sitting.table.host_id:
        raise Refusal(otherwise)


def _deal(sitting: Sitting) -> Played[Any, Any]:
    """Every game draws its first player, so dealing again gives any wish without an option."""
    table, game, seats = sitting.table, sitting.game, len(sitting.table.players)
    for _attempt in range(_MOST_DEALS):
        dealt = game.setup(seats, sitting.options, table.seed)
        if table.first not in range(seats) or game.starter(dealt.state) == table.first:
            return dealt
        table.seed = new_seed()
    return game.setup(seats, sitting.options, table.seed)


def _take_seats(sitting: Sitting) -> None:
    """Close the gaps that people who did not come to a rematch have left."""
    table, by_seat = sitting.table, seated(sitting.table)
    table.players = [*by_seat.values()]
    if table.first is not None:
        table.first = [*by_seat].index(table.first) if table.first in by_seat else None


def _has_kept_seat(table: Table, player: Player) -> bool:
    return player.user_id is not None and player.user_id in table.seating


def _could_start(sitting: Sitting) -> bool:
    return len(sitting.table.players) >= sitting.game.seats_for(sitting.options)[0]


def _call_host(sitting: Sitting) -> None:
    """Once, and not for what they have done themselves."""
    table = sitting.table
    seat = None if table.host_id is None else table.seat_of(table.host_id)
    if seat is not None and _could_start(sitting) and not table.host_called:
        table.host_called = True
        if table.players[seat].active_at < sitting.now:
            sitting.call([seat], Why.READY)


def _seat(sitting: Sitting, player: Player) -> None:
    table = sitting.table
    if len(table.players) >= size(sitting):
        raise Refusal(
            Phrase.plural(
                "There is no room: this table has {count} seat.",
                "There is no room: this table has {count} seats.",
                size(sitting),
            )
        )
    if free_seats(sitting, player.user_id) < 1:
        until = datetime.fromtimestamp(min(held(sitting).values()), UTC)
        raise Refusal(
            "The seats that are left are held for invited people until {time}.", time=until
        )
    table.players.append(player)


def _unseat(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    del table.players[seat]
    if table.first is not None and not table.seating:
        table.first = None if table.first == seat else table.first - (table.first > seat)


def _arrange(sitting: Sitting, user_id: int, seats: Sequence[Seat]) -> None:
    require_host(sitting, user_id, Phrase("Only the host can arrange the seats."))
    if not seated(sitting.table).keys() >= {*seats}:
        raise Refusal("That seat is empty by now.")


def _require_lobby(sitting: Sitting) -> None:
    if sitting.table.status is Status.PLAYING:
        raise Refusal("This game has already started.")
    if not sitting.table.is_open:
        raise Refusal(
            "This lobby is closed. Open a new one with {command}.",
            command=Command(f"/{sitting.table.game} new"),
        )


def _require_starter(sitting: Sitting, user_id: int) -> None:
    _require_lobby(sitting)
    table, from_when = sitting.table, anyone_starts_at(sitting)
    if user_id == table.host_id:
        return
    if table.seat_of(user_id) is None or not (from_when or table.warned_at):
        raise Refusal("Only the host can start the game.")
    if from_when and from_when > sitting.now and not table.warned_at:
        raise Refusal(
            "Only the host can start the game until {time}. Then you can too.",
            time=datetime.fromtimestamp(from_when, UTC),
        )
