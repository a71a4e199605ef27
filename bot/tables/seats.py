"""Seats that change hands while the game goes on."""

from msgspec.structs import replace

from bot.records.people import User
from bot.records.table import Exit, Happening, Leaver, PingReason, Player, Status, Table, Tenure
from bot.tables import lobby
from bot.tables.loaded import LoadedTable
from rules.contract import Refusal, Seat


def give_to_computer(loaded: LoadedTable, seat: Seat, *, vacant: bool) -> None:
    """The computer plays on. The person may come back, and anyone may take a `vacant` seat."""
    put_out(loaded, seat, Exit.LEFT if vacant else Exit.REPLACED)


def free_as_moderator(loaded: LoadedTable, moderator_id: int, user_id: int) -> None:
    """Free a seat for anyone but the person who held it, who then ranks last."""
    table = loaded.table
    if not table.is_open or (seat := table.seat_of(user_id)) is None:
        raise Refusal("That person has no seat at this table.")
    if table.status is Status.LOBBY:
        lobby.free(loaded, seat)
    elif table.rated and table.has_played(moderator_id):
        raise Refusal("Your own rating is at stake here, so another moderator has to do that.")
    else:
        put_out(loaded, seat, Exit.FREED)


def stand_in(loaded: LoadedTable, seat: Seat) -> None:
    """The computer plays one turn for a person who is late."""
    player = loaded.table.players[seat]
    player.stand_in = player.missed = True
    loaded.report(Happening.STOOD_IN, seat)
    loaded.tell(player.user_id, PingReason.STOOD_IN)
    loaded.changed()
    loaded.update_waits()


def has_one_to_take(table: Table) -> bool:
    may_return = (gone.user_id is not None and table.may_return(gone) for gone in table.leavers)
    return any(player.vacant for player in table.players) or any(may_return)


def resign(loaded: LoadedTable, seat: Seat) -> None:
    """Concede for good. The computer plays the seat if the others still have a contest."""
    table, user_id = loaded.table, loaded.table.people[seat]
    _hand_over(loaded, seat, Player(substitute=True, conceded=True), Exit.RESIGNED)
    teams = loaded.game.teams(len(table.players), loaded.options)
    contenders = sum(any(not table.players[s].conceded for s in team) for team in teams)
    if not table.people or (contenders == 1 and not loaded.game.cooperative):
        _concede(loaded, user_id)


def end_as_moderator(loaded: LoadedTable, user_id: int) -> None:
    """End the table. In a rated game of their own they resign, so that no loss is erased."""
    seat = loaded.table.seat_of(user_id)
    if seat is not None and loaded.table.rated:
        resign(loaded, seat)
    elif leaver := loaded.table.leaver(user_id):
        leaver.grace = None
    if loaded.table.is_open:
        loaded.end(Status.ABANDONED)


def take(loaded: LoadedTable, user: User) -> None:
    """Come back to one's own seat, or fill a vacant one as a substitute."""
    loaded.require_game()
    table = loaded.table
    if table.seat_of(user.id) is not None:
        raise Refusal("You already have a seat at this table.")
    leaver = table.leaver(user.id)
    if leaver:
        seat, holder = leaver.seat, table.players[leaver.seat]
        if leaver.barred or holder.conceded:
            raise Refusal("You cannot come back: the seat was resigned, or a moderator freed it.")
        if holder.user_id is not None:
            raise Refusal("Someone else has taken your seat, and nobody may move to another.")
        table.leavers.remove(leaver)
        # Format 2 did not store `played_for`.
        played_for = leaver.played_for or holder.last_entry >= leaver.entries
        by_choice = leaver.how is not Exit.REPLACED
        if played_for and by_choice and not leaver.substitute and seat not in table.rated_last:
            table.rated_last.append(seat)
    else:
        vacant = [seat for seat, player in enumerate(table.players) if player.vacant]
        if not vacant:
            raise Refusal("No seat at this table is open to a substitute.")
        seat = vacant[0]
    substitute = leaver is None or leaver.substitute
    player = Player(user_id=user.id, name=user.name, substitute=substitute, active_at=loaded.now)
    table.drop_calls(user.id)
    _hand_over(loaded, seat, player, Exit.REPLACED)


def put_out(loaded: LoadedTable, seat: Seat, how: Exit) -> None:
    user_id, vacant = loaded.table.people[seat], how is not Exit.REPLACED
    _hand_over(
        loaded,
        seat,
        Player(substitute=True, vacant=vacant and loaded.table.terms.seats_reopen),
        how,
    )
    if not loaded.table.people:
        _concede(loaded, user_id)


def _concede(loaded: LoadedTable, user_id: int) -> None:
    """Whoever ends the game by going needs no word of its end."""
    loaded.end(Status.FINISHED)
    loaded.table.drop_calls(user_id, PingReason.END)


def _hand_over(loaded: LoadedTable, seat: Seat, new: Player, how: Exit) -> None:
    """`how` is for the person who held the seat, if one did."""
    table = loaded.table
    old = table.players[seat]
    if old.user_id is not None:
        table.drop_calls(old.user_id)
        table.leavers.append(
            Leaver(
                user_id=old.user_id,
                name=old.name,
                seat=seat,
                substitute=old.substitute,
                entries=table.entries,
                barred=how in (Exit.RESIGNED, Exit.FREED) or not table.terms.seats_reopen,
                how=how,
            )
        )
        table.spells.append(
            Tenure(
                user_id=old.user_id,
                name=old.name,
                seat=seat,
                entries=table.entries,
                first=old.first_entry,
            )
        )
        if how in (Exit.REPLACED, Exit.FREED):
            loaded.tell(old.user_id, PingReason.SEAT_LOST)
        # At an event they were told at their first missed turn, and have had two periods since.
        if how is Exit.REPLACED and table.terms.seats_reopen:
            if new.is_computer:
                table.leavers[-1].grace = loaded.give_grace(old, PingReason.SEAT_LOST)
            elif old.grace:
                table.leavers[-1].grace = replace(old.grace, cut_at=loaded.now)
    new.first_entry, new.last_entry = table.entries, old.last_entry
    table.players[seat] = new
    loaded.report(Happening(how) if new.is_computer else Happening.SEATED, seat)
    if table.proposal and seat in (*table.proposal.agreed, *table.proposal.seats):
        loaded.drop_proposal()
    loaded.stir()
    loaded.update_waits()
