"""Gathering players, and starting the game."""

import secrets
from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from bot.records.log import Mover
from bot.records.mentions import Command
from bot.records.people import User
from bot.records.table import Exit, Leaver, Ping, PingReason, Player, Status, Table
from bot.tables.loaded import LoadedTable
from bot.tables.lobby_calls import call_host
from bot.tables.lobby_seats import anyone_starts_at, could_start, free_seats, held, seated, size
from bot.tables.moves import write_entry
from rules.contract import Level, Played, Refusal, Seat
from rules.phrase import Phrase

_MOST_DEALS = 200


def new_seed() -> str:
    return secrets.token_hex(16)


def all_are_people(table: Table) -> bool:
    """Only such a game can be rated."""
    return len(table.people) == len(table.players)


def invite(loaded: LoadedTable, user_id: int) -> None:
    _require_lobby(loaded)
    table = loaded.table
    if table.seat_of(user_id) is None and user_id not in table.invited:
        if table.leaver(user_id):
            raise Refusal("A moderator freed that person's seat here, so they cannot be invited.")
        if free_seats(loaded) < 1:
            raise Refusal("Nobody else can be invited: every seat is taken, or held for someone.")
        table.invited.append(user_id)
        table.invited_at[user_id] = loaded.now
        table.calls.append(Ping(user_id, PingReason.INVITE, loaded.now))
        table.host_called, table.called_with = False, 0


def invite_as(loaded: LoadedTable, user_id: int, guests: Sequence[int]) -> None:
    _require_lobby(loaded)
    if loaded.table.seat_of(user_id) is None:
        raise Refusal("Only those who have a seat here can invite others.")
    for guest in guests:
        invite(loaded, guest)
    if user_id == loaded.table.host_id and loaded.table.invited:
        loaded.table.by_invitation = True


def uninvite(loaded: LoadedTable, user_id: int) -> None:
    table = loaded.table
    table.invited = [invited for invited in table.invited if invited != user_id]
    table.invited_at.pop(user_id, None)
    table.drop_calls(user_id)


def join(loaded: LoadedTable, user: User) -> None:
    _require_lobby(loaded)
    if loaded.table.seat_of(user.id) is not None:
        raise Refusal("You already have a seat at this table.")
    if loaded.table.leaver(user.id):
        raise Refusal("A moderator freed your seat here, so you cannot join again.")
    table, was_ready = loaded.table, could_start(loaded) and len(loaded.table.people) > 1
    was_invited = user.id in table.invited
    _seat(loaded, Player(user_id=user.id, name=user.name, active_at=loaded.now))
    uninvite(loaded, user.id)
    for _companion in range(min(loaded.table.seating.count(user.id) - 1, free_seats(loaded))):
        _seat(loaded, Player(is_companion=True, phone_of=user.id))
    is_news = was_invited or not was_ready or len(table.players) == size(loaded)
    needs_start = could_start(loaded) and not table.wanted and user.id != table.host_id
    if needs_start and is_news and not held(loaded) and len(table.players) > table.called_with:
        call_host(loaded)


def decline(loaded: LoadedTable, user_id: int) -> None:
    _require_lobby(loaded)
    if user_id not in loaded.table.invited:
        raise Refusal("You have no invitation to this table that is yet to be answered.")
    leave(loaded, user_id)


def leave(loaded: LoadedTable, user_id: int) -> None:
    """Give up a seat or turn down an invitation. The last person out closes the lobby."""
    _require_lobby(loaded)
    table = loaded.table
    seat = table.seat_of(user_id)
    if seat is not None:
        for gone in sorted([seat, *table.companions(user_id)], reverse=True):
            _unseat(loaded, gone)
    elif user_id not in table.invited:
        raise Refusal("You have no seat at this table.")
    table.seating = [None if kept == user_id else kept for kept in table.seating]
    if table.host_id == user_id:
        table.host_id = next(iter(table.people.values()), None)
        table.host_called, table.called_with = False, 0
    uninvite(loaded, user_id)
    if not table.people:
        loaded.end(Status.ABANDONED)
    elif seat is None and not held(loaded):
        call_host(loaded)


def free(loaded: LoadedTable, seat: Seat) -> None:
    """A moderator's doing: the person cannot join again."""
    user_id, name = loaded.table.people[seat], loaded.table.players[seat].name
    leave(loaded, user_id)
    gone = Leaver(user_id=user_id, name=name, seat=0, substitute=False, barred=True, how=Exit.FREED)
    loaded.table.leavers.append(gone)
    loaded.tell(user_id, PingReason.SEAT_LOST)


def close(loaded: LoadedTable, user_id: int) -> None:
    require_host(loaded, user_id, Phrase("Only the host can close the lobby."))
    loaded.end(Status.ABANDONED)


def add_computer(loaded: LoadedTable, user_id: int, level: Level) -> None:
    require_host(loaded, user_id, Phrase("Only the host can add a computer."))
    _seat(loaded, Player(level=level))


def remove_computer(loaded: LoadedTable, user_id: int, level: Level) -> None:
    require_host(loaded, user_id, Phrase("Only the host can remove a computer."))
    players = loaded.table.players
    if Player(level=level) not in players:
        raise Refusal("There is no such computer at this table.")
    _unseat(loaded, players.index(Player(level=level)))


def may_change_companions(loaded: LoadedTable) -> bool:
    """In a co-operative lobby, or before the first move of one person, who may have had none."""
    table = loaded.table
    is_untouched = table.entries == 1 and not (table.spells or table.practice or table.paused)
    is_own = is_untouched and len(table.people) == 1 and table.terms.players_decide
    return loaded.game.cooperative and table.is_open and (not table.entries or is_own)


def change_companions(loaded: LoadedTable, user_id: int, seats_shown: int, *, add: bool) -> None:
    """Add a seat for someone on this user's phone, or take the last one away.

    `seats_shown` is how many were taken on the control's message, so a double tap counts once.
    """
    table = loaded.table
    if not may_change_companions(loaded):
        raise Refusal("Someone on your phone can only join a co-operative game, before it begins.")
    if table.seat_of(user_id) is None:
        raise Refusal("You have no seat at this table.")
    if seats_shown != len(table.players):
        raise Refusal("The seats have just changed. Look again, and tap again if you need to.")
    if table.entries:
        table.wanted = 0  # It has been met, and would leave no room.
    if add:
        _seat(loaded, Player(is_companion=True, phone_of=user_id))
    elif theirs := table.companions(user_id):
        _unseat(loaded, theirs[-1])
    else:
        raise Refusal("Nobody else plays on your phone at this table.")
    if table.entries:
        if not could_start(loaded):
            raise Refusal("The game has begun, and cannot be played with fewer seats.")
        table.entries, table.recent_news = 0, []
        begin(loaded)


def choose_first(loaded: LoadedTable, user_id: int, seat: Seat | None) -> None:
    _arrange(loaded, user_id, [] if seat is None else [seat])
    loaded.table.first = seat


def swap(loaded: LoadedTable, user_id: int, one: Seat, other: Seat) -> None:
    """Teams go by seat, so this is how they are chosen."""
    _arrange(loaded, user_id, [one, other])
    table, by_seat = loaded.table, seated(loaded.table)
    by_seat[one], by_seat[other] = by_seat[other], by_seat[one]
    table.players = [*by_seat.values()]
    if table.seating:
        table.seating[one], table.seating[other] = by_seat[one].user_id, by_seat[other].user_id
    if table.first in (one, other):
        table.first = other if table.first == one else one


def start(loaded: LoadedTable, user_id: int) -> None:
    _require_starter(loaded, user_id)
    seats, fewest = len(loaded.table.players), loaded.game.seats_for(loaded.options)[0]
    if seats < fewest:
        raise Refusal(
            "This game needs at least {fewest} players, and has {seats}. "
            "Wait for someone to join, or add a computer.",
            fewest=fewest,
            seats=seats,
        )
    loaded.touch(user_id)
    begin(loaded)


def fill(loaded: LoadedTable, user_id: int) -> None:
    """Start, with computers in the seats that are needed."""
    _require_starter(loaded, user_id)
    table = loaded.table
    needed = table.wanted or loaded.game.seats_for(loaded.options)[0]
    table.players += [Player() for _seat in range(needed - len(table.players))]
    start(loaded, user_id)


def settle(loaded: LoadedTable) -> None:
    """After any change: start a table that has its players, or else see whether it could."""
    table = loaded.table
    if table.status is not Status.LOBBY:
        return
    if 0 < table.wanted <= len(table.players):
        begin(loaded)
    elif not could_start(loaded):
        table.ready_since, table.others_called = 0, False
        loaded.hush(PingReason.READY)
    else:
        table.ready_since = table.ready_since or loaded.now
        loaded.hush(PingReason.SHORT)


def wait_on(loaded: LoadedTable, user_id: int) -> None:
    """Take the lobby out of a person's queue, until they are told of it again."""
    _require_lobby(loaded)
    if (seat := loaded.table.seat_of(user_id)) is None:
        raise Refusal("You have no seat at this table.")
    loaded.table.players[seat].waits_on = True


def takes_strangers(table: Table) -> bool:
    """Whether **Find a game** may lead here: it starts by itself, and is nobody's own circle."""
    return bool(table.wanted) and not (table.by_invitation or table.invited or table.seating)


def begin(loaded: LoadedTable, position: Any = None) -> None:
    """From a new deal, or from a `position`."""
    table = loaded.table
    _take_seats(loaded)
    table.seed = new_seed()
    dealt = _deal(loaded) if position is None else Played(position, ())
    loaded.opening = loaded.state = dealt.state
    table.status = Status.PLAYING
    table.decision += 1
    table.rated = all_are_people(table) and not loaded.hints_allowed
    table.invited, table.invited_at, table.seating = [], {}, []
    table.calls, table.leavers = [], []
    write_entry(loaded, None, Mover.TABLE, (), dealt.events, reveals=True)
    loaded.restart_clocks()
    if not loaded.to_act:  # Chance alone can end a game before its first decision.
        loaded.end(Status.FINISHED)


def require_host(loaded: LoadedTable, user_id: int, otherwise: Phrase) -> None:
    _require_lobby(loaded)
    if user_id != loaded.table.host_id:
        raise Refusal(otherwise)


def _deal(loaded: LoadedTable) -> Played[Any, Any]:
    """Every game draws its first player, so dealing again gives any wish without an option."""
    table, game, seats = loaded.table, loaded.game, len(loaded.table.players)
    for _attempt in range(_MOST_DEALS):
        dealt = game.setup(seats, loaded.options, table.seed)
        if table.first not in range(seats) or game.starter(dealt.state) == table.first:
            return dealt
        table.seed = new_seed()
    return game.setup(seats, loaded.options, table.seed)


def _take_seats(loaded: LoadedTable) -> None:
    """Close the gaps that people who did not come to a rematch have left."""
    table, by_seat = loaded.table, seated(loaded.table)
    table.players = [*by_seat.values()]
    if table.first is not None:
        table.first = [*by_seat].index(table.first) if table.first in by_seat else None


def _seat(loaded: LoadedTable, player: Player) -> None:
    table = loaded.table
    if len(table.players) >= size(loaded):
        raise Refusal(
            Phrase.plural(
                "There is no room: this table has {count} seat.",
                "There is no room: this table has {count} seats.",
                size(loaded),
            )
        )
    if free_seats(loaded, player.user_id) < 1:
        until = datetime.fromtimestamp(min(held(loaded).values()), UTC)
        raise Refusal(
            "The seats that are left are held for invited people until {time}.", time=until
        )
    table.players.append(player)


def _unseat(loaded: LoadedTable, seat: Seat) -> None:
    table = loaded.table
    del table.players[seat]
    if table.first is not None and not table.seating:
        table.first = None if table.first == seat else table.first - (table.first > seat)


def _arrange(loaded: LoadedTable, user_id: int, seats: Sequence[Seat]) -> None:
    require_host(loaded, user_id, Phrase("Only the host can arrange the seats."))
    if not seated(loaded.table).keys() >= {*seats}:
        raise Refusal("That seat is empty by now.")


def _require_lobby(loaded: LoadedTable) -> None:
    if loaded.table.status is Status.PLAYING:
        raise Refusal("This game has already started.")
    if not loaded.table.is_open:
        raise Refusal(
            "This lobby is closed. Open a new one with {command}.",
            command=Command(f"/{loaded.table.game} new"),
        )


def _require_starter(loaded: LoadedTable, user_id: int) -> None:
    _require_lobby(loaded)
    table, from_when = loaded.table, anyone_starts_at(loaded)
    if user_id == table.host_id:
        return
    if table.seat_of(user_id) is None or not (from_when or table.warned_at):
        raise Refusal("Only the host can start the game.")
    if from_when and from_when > loaded.now and not table.warned_at:
        raise Refusal(
            "Only the host can start the game until {time}. Then you can too.",
            time=datetime.fromtimestamp(from_when, UTC),
        )
