"""What the live board says, as lines that are ranked by how much they matter."""

from collections.abc import Iterator

from bot.delivery.contents import BoardFacts
from bot.records.table import Ending, Leaver, Player, Proposal, Question, Status, Table
from bot.tables import agenda, banks, votes
from bot.tables.loaded import LoadedTable
from cogs.board import tips
from cogs.board.fitting import Line, Rank
from cogs.kit.text import Names, literal
from cogs.wording.results import rating_change, result_line
from cogs.wording.tables import (
    FACES,
    LEVELS,
    PACES,
    bank_text,
    name_of,
    names_at,
    on_whose_phone,
    short_pace,
    when,
)
from cogs.wording.telling import exits_told, news_told, told_of_whom
from locales import N_, _, listing, ngettext
from rules.contract import Seat

_PROPOSED = {
    Question.ABANDON: N_("{name} proposes to abandon the game."),
    Question.PAUSE: N_("{name} proposes to pause the table."),
    Question.UNDO: N_("{name} proposes to take back a move that revealed something."),
    Question.PACE: N_("{name} proposes to change the pace ({pace})."),
    Question.COMPUTER: N_("{name} proposes that the computer takes over from {names}."),
    Question.SUBSTITUTE: N_("{name} proposes that a substitute may take over from {names}."),
}


def board_lines(facts: BoardFacts, *, brief: bool = False, with_scores: bool = True) -> list[Line]:
    """What must be done comes last, nearest to the controls."""
    loaded = facts.loaded
    if loaded.table.is_open:
        now = [*_waiting(loaded, brief=brief), *map(Line, _notices(loaded))]
        lines = [Line(_key(loaded), Rank.WHO_IS_WHO), *_recap(facts), *now]
    else:
        lines = [*_recap(facts), *_ending(facts, with_scores=with_scores)]
    return [line for line in lines if line.text]


def readers_of(loaded: LoadedTable) -> set[Seat]:
    """Whom the board speaks to. Who has yet to answer an offer is secret, so then it is all."""
    table = loaded.table
    return {*(table.people if table.has_offer_open else table.waits or table.people)}


def proposal_text(proposal: Proposal, names: Names) -> str:
    return _(
        _PROPOSED[proposal.question],
        name=names[proposal.by],
        names=listing(names[seat] for seat in proposal.seats),
        pace=_(PACES[proposal.pace]) if proposal.pace else "",
    )


def _key(loaded: LoadedTable) -> str:
    """Who has which symbol. The picture has their scores."""
    table, names, parts = loaded.table, names_at(loaded.table), []
    for seat, player in enumerate(table.players):
        notes = []
        if player.is_computer and not player.substitute:
            notes.append(_(LEVELS[player.level]))
        if table.is_open and table.terms.has_bank and player.user_id:
            notes.append(f"⏳ {bank_text(banks.left(loaded, seat))}")
        if player.phone_of and not table.is_unattended(seat):
            notes.append(on_whose_phone(table, player.phone_of))
        if table.is_open and player.away_until:
            notes.append(_("away until {time}", time=when(player.away_until, "f")))
        if table.is_open and player.vacant:
            notes.append(_("seat open to anyone"))
        parts.append(f"{names[seat]} ({', '.join(notes)})" if notes else names[seat])
    return "-# " + " · ".join(parts)


def _recap(facts: BoardFacts) -> Iterator[Line]:
    loaded = facts.loaded
    readers = readers_of(loaded) if loaded.table.is_open else set()
    for entry in facts.entries:
        for text, befallen in told_of_whom(loaded, entry):
            rank = Rank.PERSONAL if readers.intersection(befallen) else Rank.RECAP
            yield Line(text, rank, is_told=True)
    yield from (Line(news, is_told=True) for news in news_told(loaded.table))


def _waiting(loaded: LoadedTable, *, brief: bool) -> Iterator[Line]:
    table = loaded.table
    if table.paused:
        yield Line(_("⏸️ **This table is paused.** No clock runs, and nobody is reminded."))
        return
    for text in FACES[table.game].prompt(loaded.view(None), names_at(table)).splitlines():
        yield Line(text, Rank.SMALL_PRINT if text.startswith("-# ") else Rank.ALWAYS)
    yield Line(tips.on_board(loaded))
    yield Line(_terms(loaded, brief=brief), Rank.DEADLINE)


def _terms(loaded: LoadedTable, *, brief: bool) -> str:
    """The deadline, and unless it is `brief` the pace and whether the game is rated."""
    table, names = loaded.table, names_at(loaded.table)
    running = {seat: wait for seat, wait in table.waits.items() if not wait.overdue}
    deadlines = {wait.deadline for wait in running.values()}
    terms = []
    if not table.is_timed:
        terms.append(_("No clock"))
    elif table.has_offer_open:
        terms.append(_("Silence is a pass {when}", when=when(agenda.offer_stands_until(loaded))))
    elif len(deadlines) > 1 or (running and table.overdue):
        each = ", ".join(f"{names[seat]} {when(wait.deadline)}" for seat, wait in running.items())
        terms.append(_("Due: {times}", times=each))
    elif table.terms.has_bank and running and all(banks.lasts(loaded, seat) for seat in running):
        terms.append("⏳ " + _("The bank runs out {when}", when=when(min(deadlines))))
    else:
        terms += [_("Due {when}", when=when(deadline)) for deadline in deadlines]
    if brief and not table.practice:
        return f"-# {terms[0]}" if terms else ""
    if table.is_timed:
        terms.append(short_pace(table))
    if table.practice:
        terms.append(_("Practice"))
    elif not loaded.game.cooperative:
        terms.append(_("Rated") if table.rated else _("Unrated"))
    return "-# " + " · ".join(terms)


def _notices(loaded: LoadedTable) -> Iterator[str]:
    table, names = loaded.table, names_at(loaded.table)
    if late := table.overdue:
        who = listing(names[seat] for seat in late)
        yield "⏰ " + ngettext(
            "Time is up for {names}, who can still move.",
            "Time is up for {names}, who can all still move.",
            len(late),
            names=who,
        )
        if len(late) < len(table.people):
            yield _("The others may choose what happens.")
    for leaver in table.leavers:
        if table.may_return(leaver) and (until := loaded.excused_until(leaver)):
            yield "-# " + _(
                "If the game ends before {time}, {name} is not rated for it.",
                time=when(until, "f"),
                name=f"**{literal(name_of(leaver))}**",
            )
    if proposal := table.proposal:
        yield from _proposal(table, proposal, names)
    if table.warned_at:
        closes = when(agenda.closes_at(loaded))
        yield "💤 " + _("This table closes {when} unless someone plays on.", when=closes)


def _proposal(table: Table, proposal: Proposal, names: Names) -> Iterator[str]:
    if table.paused and proposal.pace:
        pace = _(PACES[proposal.pace])
        yield "🗳️ " + _("{name} proposes to play on ({pace}).", name=names[proposal.by], pace=pace)
    else:
        yield f"🗳️ {proposal_text(proposal, names)}"
    if proposal.question is Question.UNDO and table.rated:
        yield _("That makes the game unrated.")
    waiting = listing(names[seat] for seat in votes.undecided(table, proposal))
    yield "-# " + _("Yet to answer: {names}", names=waiting)
    if silent := listing(names[seat] for seat in votes.silence_agrees(table, proposal)):
        yield "-# " + _("If time runs out, silence counts as yes for {names}.", names=silent)


def _ending(facts: BoardFacts, *, with_scores: bool) -> Iterator[Line]:
    def small_print(text: str) -> Line:
        return Line(f"-# {text}", Rank.SMALL_PRINT)

    loaded = facts.loaded
    table = loaded.table
    yield Line(f"### {result_line(loaded)}")
    if loaded.result.ending is Ending.AS_IT_STOOD:
        yield Line(_("The game was ended as it stood."))
    if loaded.result.has_scores and with_scores:
        for text in FACES[table.game].ending(loaded.view(None), names_at(table)).splitlines():
            yield Line(text, Rank.SMALL_PRINT if text.startswith("-# ") else Rank.WHO_IS_WHO)
    else:
        yield Line(_key(loaded), Rank.WHO_IS_WHO)
    yield from map(Line, exits_told(table))
    if table.leavers and facts.results and not loaded.game.cooperative:
        yield small_print(_("Whoever gives up or loses their seat comes last."))
    if table.rated and table.back_too_late:
        back = listing(f"**{literal(name_of(player))}**" for player in table.back_too_late)
        text = _("Rated last for leaving, though they came back: {names}.", names=back)
        yield Line(text, Rank.PERSONAL)
    if rated := [result for result in facts.results if rating_change(result)]:
        changes = ", ".join(f"**{literal(r.name)}** {rating_change(r)}" for r in rated)
        yield Line("📈 " + _("Ratings: {changes}", changes=changes), Rank.PERSONAL)
    elif table.status is Status.FINISHED and table.terms.counts and not loaded.game.cooperative:
        yield small_print(_("This game was unrated."))
    everyone: list[Player | Leaver] = [*table.players, *table.leavers]
    began = [person for person in everyone if person.user_id is not None and not person.substitute]
    if table.rated and facts.results and len(rated) < len(began):
        yield small_print(
            _("Nobody is rated who never moved, or had no time to take their seat back.")
        )
