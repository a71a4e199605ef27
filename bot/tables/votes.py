"""What the people at a table decide together, and what any of them may do about a late player."""

from bot.records.pace import DAY, Pace
from bot.records.table import Happening, PingReason, Proposal, Question, Status, Table
from bot.tables import seats, undo
from bot.tables.loaded import LoadedTable
from bot.time.calendar import Calendar
from rules.contract import Refusal, Seat

PAUSE_BINDS_FOR = 30 * DAY


def voters(table: Table, proposal: Proposal) -> list[Seat]:
    """Overdue players have no vote, except on whether something that was revealed is unseen."""
    if proposal.question is Question.UNDO:
        return list(table.people)
    return [seat for seat in table.people if seat not in table.overdue]


def undecided(table: Table, proposal: Proposal) -> list[Seat]:
    return [seat for seat in voters(table, proposal) if seat not in proposal.agreed]


def ask_to_abandon(loaded: LoadedTable, user_id: int) -> None:
    if not loaded.table.terms.players_decide:
        raise Refusal(
            "An event's game cannot be abandoned. Resign, or ask the organiser to end it."
        )
    _propose(loaded, Proposal(question=Question.ABANDON, by=loaded.seat_of(user_id)))


def ask_for_pace(loaded: LoadedTable, user_id: int, pace: Pace | None) -> None:
    """None pauses the table. Any pace resumes it."""
    seat, table = loaded.seat_of(user_id), loaded.table
    if not table.terms.players_decide:
        raise Refusal("An event's tables keep its pace, and cannot be paused.")
    if pace is None and table.paused:
        raise Refusal("This table is already paused.")
    if pace is table.pace and not table.paused:
        raise Refusal("This table already has that pace.")
    question = Question.PACE if pace else Question.PAUSE
    proposal = Proposal(question=question, by=seat, pace=pace)
    # Otherwise whoever is losing could refuse until the table expired.
    binds_until = Calendar(loaded.outages).after(table.paused_at, PAUSE_BINDS_FOR)
    if pace is table.pace and loaded.now >= binds_until:
        _carry_out(loaded, proposal)
    else:
        _propose(loaded, proposal)


def may_undo(loaded: LoadedTable, seat: Seat, history: undo.History) -> bool:
    """Whether `ask_to_undo` would take the move back, or put that to the others."""
    try:
        _, needs_consent = undo.last_move(loaded, history, seat)
    except Refusal:
        return False
    table = loaded.table
    if not needs_consent or table.proposal is None:
        return True
    return table.proposal.question is not Question.UNDO and table.proposal.by == seat


def ask_to_undo(loaded: LoadedTable, user_id: int, history: undo.History) -> None:
    seat = loaded.seat_of(user_id)
    number, needs_consent = undo.last_move(loaded, history, seat)
    rewind = undo.before_entry(loaded, history, number)
    if needs_consent:
        _propose(loaded, Proposal(question=Question.UNDO, by=seat, rewind=rewind))
    else:
        undo.take_back(loaded, seat, rewind)


def ask_to_replace(loaded: LoadedTable, user_id: int, question: Question) -> None:
    """Propose that the overdue seats go to the computer, or are opened to substitutes."""
    late = _overdue_others(loaded, user_id)
    _propose(loaded, Proposal(question=question, by=loaded.seat_of(user_id), seats=late))


def wait_longer(loaded: LoadedTable, user_id: int) -> None:
    late = _overdue_others(loaded, user_id)
    loaded.restart_clocks(late)
    for seat in late:
        loaded.table.waits[seat].extended = True
        loaded.table.players[seat].vacant = False
    loaded.hush(PingReason.SEAT_OPENED)
    _drop_if_about_seats(loaded)


def let_computer_stand_in(loaded: LoadedTable, user_id: int) -> None:
    for seat in _overdue_others(loaded, user_id):
        seats.stand_in(loaded, seat)
    loaded.stir()
    _drop_if_about_seats(loaded)


def vote(loaded: LoadedTable, user_id: int, number: int, *, agree: bool) -> None:
    seat, table = loaded.seat_of(user_id), loaded.table
    proposal = table.proposal
    if proposal is None or proposal.number != number:
        raise Refusal("That question is no longer open.")
    if seat not in voters(table, proposal) and seat != proposal.by:
        raise Refusal("You are overdue, so you have no vote. Make your move, and you have.")
    if not agree:
        loaded.report(Happening.WITHDRAWN if seat == proposal.by else Happening.REFUSED, seat)
        loaded.drop_proposal()
        loaded.call({proposal.by} - {seat}, PingReason.TURNED_DOWN)
    elif seat in proposal.agreed:
        raise Refusal("You have already agreed. The others have yet to answer.")
    else:
        proposal.agreed.append(seat)
        table.drop_calls(user_id, PingReason.VOTE)
        loaded.stir()
        count(loaded)


def count(loaded: LoadedTable) -> None:
    """Carry out the open proposal, if all who have a vote have agreed."""
    table = loaded.table
    if table.proposal and voters(table, table.proposal) and not undecided(table, table.proposal):
        _carry_out(loaded, table.proposal)


def lapses_at(loaded: LoadedTable, proposal: Proposal) -> int:
    """When everyone has had a period to answer."""
    table = loaded.table
    if table.paused:
        return Calendar(loaded.outages).after(proposal.at, max(table.pace.period, DAY))
    calendars = [loaded.calendar(table.people[seat]) for seat in undecided(table, proposal)]
    calendars.append(Calendar(loaded.outages))
    return max(calendar.after(proposal.at, table.pace.period) for calendar in calendars)


def lapse(loaded: LoadedTable, proposal: Proposal) -> None:
    if _passes_in_silence(loaded.table, proposal):
        _carry_out(loaded, proposal)
    else:
        loaded.report(Happening.LAPSED, proposal.by)
        loaded.drop_proposal()
        loaded.call([proposal.by], PingReason.TURNED_DOWN)


def silence_agrees(table: Table, proposal: Proposal) -> list[Seat]:
    """Those whose silence will count as yes, when their turn or the proposal runs out."""
    silent = undecided(table, proposal)
    if proposal.question is Question.UNDO:
        return []
    if _passes_in_silence(table, proposal):
        return silent
    return [seat for seat in silent if seat in table.waits and not table.waits[seat].optional]


def _passes_in_silence(table: Table, proposal: Proposal) -> bool:
    # Nobody is ever overdue at a paused table, so there silence is consent to play on.
    resumes = table.paused and proposal.question is Question.PACE
    # Where turns go round, only one absent player is overdue at a time. The rest must not block.
    silent = undecided(table, proposal)
    all_gone = bool(silent) and all(table.players[seat].missed for seat in silent)
    return resumes or (all_gone and proposal.question is not Question.UNDO)


def _propose(loaded: LoadedTable, new: Proposal) -> None:
    table, old = loaded.table, loaded.table.proposal
    has_vote = voters(table, new)
    if not has_vote:
        _carry_out(loaded, new)
    elif old and (old.question, old.pace, old.seats) == (new.question, new.pace, new.seats):
        vote(loaded, table.people[new.by], old.number, agree=True)
    elif old and new.by in table.overdue:
        raise Refusal("You are overdue, and another question is open. Make your move first.")
    elif old and old.by != new.by:
        raise Refusal("Another proposal is open. It has to be agreed to or refused first.")
    else:
        loaded.stir()
        table.recent_news = []
        new.number, new.at, new.agreed = table.revision, loaded.now, [new.by]
        table.proposal = new
        loaded.call(undecided(table, new), PingReason.VOTE)
        count(loaded)


def _carry_out(loaded: LoadedTable, proposal: Proposal) -> None:
    table = loaded.table
    loaded.drop_proposal()
    match proposal.question:
        case Question.ABANDON:
            loaded.end(Status.ABANDONED)
        case Question.PACE | Question.PAUSE:
            table.paused, table.paused_at = proposal.pace is None, loaded.now
            for seat in table.people.keys() - proposal.agreed:
                player = table.players[seat]
                player.agreed_period = max(player.agreed_period, table.pace.period)
            table.pace = proposal.pace or table.pace
            loaded.restart_clocks()
        case Question.UNDO:
            assert proposal.rewind is not None
            if len(table.people) > 1:  # Else the others have left, which must not erase their loss.
                table.rated = False
            undo.take_back(loaded, proposal.by, proposal.rewind)
        case Question.COMPUTER:
            for seat in proposal.seats:
                seats.give_to_computer(loaded, seat, vacant=False)
        case Question.SUBSTITUTE:
            for seat in proposal.seats:
                player = table.players[seat]
                if not player.vacant:
                    player.vacant = True
                    player.grace = loaded.give_grace(player, PingReason.SEAT_OPENED)


def _overdue_others(loaded: LoadedTable, user_id: int) -> list[Seat]:
    late = loaded.table.overdue
    if loaded.seat_of(user_id) in late:
        raise Refusal("That is for the others to choose. Make your move, and the game goes on.")
    if not late:
        raise Refusal("Nobody is overdue any more.")
    return late


def _drop_if_about_seats(loaded: LoadedTable) -> None:
    if loaded.table.proposal and loaded.table.proposal.seats:
        loaded.drop_proposal()
