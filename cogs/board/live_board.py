"""The live board's message: a game's picture, words and controls, with the table's around them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from msgspec import structs

from bot.delivery.contents import BoardFacts
from bot.records.log import Result
from bot.records.table import Ending, Proposal, Question, Status, Table
from bot.tables import agenda, seats, votes
from bot.tables.loaded import GameOver, LoadedTable
from cogs.board import tips
from cogs.discord_io.message import MOST_CONTENT, MOST_ROWS, rows_in
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import TURN, Button, Control, Link, Open, Screen
from cogs.kit.text import Names, listed, literal, shorten
from cogs.widgets.buttons import rules_button
from cogs.wording.tables import (
    FACES,
    LEVELS,
    PACES,
    SHORT_PACES,
    link_to,
    name_of,
    names_at,
    picture_of,
    when,
)
from cogs.wording.telling import exits_told, recap
from locales import N_, _, ngettext
from render.kit.figures import signed

RECENT_ROOM = 700
"""Characters for what has just happened. The log has the rest."""

_NAME_LENGTHS = (32, 16, 8)
"""Names are cut shorter until the board fits. A mark in a name takes two characters to escape."""

_PROPOSED = {
    Question.ABANDON: N_("{name} proposes to abandon the game."),
    Question.PAUSE: N_("{name} proposes to pause the table."),
    Question.UNDO: N_("{name} proposes to take back a move that revealed something."),
    Question.PACE: N_("{name} proposes to change the pace ({pace})."),
    Question.COMPUTER: N_("{name} proposes that the computer takes over from {names}."),
    Question.SUBSTITUTE: N_("{name} proposes that a substitute may take over from {names}."),
}


def board_screen(facts: BoardFacts, room: int = MOST_CONTENT) -> Screen:
    loaded = facts.loaded
    table = loaded.table
    controls = _controls(loaded) if table.is_open else _after_the_game(table)
    return Screen(board_text(facts, room), picture_of(loaded), controls)


def board_text(facts: BoardFacts, room: int = MOST_CONTENT) -> str:
    """What must be done comes last, nearest to the controls."""
    for length in _NAME_LENGTHS:
        cut = _with_names_cut(facts, length)
        if (loaded := cut.loaded).table.is_open:
            text = _with_recap([_key(loaded)], cut, [*_waiting(loaded), *_notices(loaded)], room)
        else:
            text = _with_recap([], cut, _ending(cut), room)
        if len(text) <= room:
            break
    return text


def result_line(loaded: LoadedTable) -> str:
    text = _result(loaded)
    return _("Practice game: {result}", result=text) if loaded.table.practice else text


def _result(loaded: LoadedTable) -> str:
    ending, winners = loaded.result.ending, loaded.result.outcome.winners
    if ending is Ending.ABANDONED and loaded.table.event_id:
        return _("The game was ended as it stood.")
    if ending is Ending.ABANDONED:
        return _("The game was abandoned.")
    if ending is Ending.EXPIRED:
        return _("The table was closed, as nobody had played for a long time.")
    if loaded.game.cooperative and len(winners) != 1:
        return "🏆 " + _("Everyone wins!") if winners else _("The game is lost.")
    if not winners:
        return _("Everyone has left, so nobody wins.")
    who = listed(names_at(loaded.table)[seat] for seat in winners)
    return "🏆 " + ngettext("{names} wins!", "{names} win!", len(winners), names=who)


def game_over_screen(over: GameOver, user_id: int, channel_id: int | None) -> Screen:
    """A control's id may name any table, so only its players and onlookers are told more."""
    table = over.loaded.table
    played = table.has_played(user_id)
    if not table.entries or not (played or channel_id == table.messages.place_id):
        return Screen(_(over.phrase))
    text = result_line(over.loaded)
    if table.status is Status.FINISHED:  # The other endings say so themselves.
        text = f"{_(over.phrase)} {text}"
    return Screen(text, controls=[[Button(_("Final board"), Link(link_to(table)))]])


def proposal_text(proposal: Proposal, names: Names) -> str:
    return _(
        _PROPOSED[proposal.question],
        name=names[proposal.by],
        names=listed(names[seat] for seat in proposal.seats),
        pace=_(PACES[proposal.pace]) if proposal.pace else "",
    )


def roll_call(names: Names, notes: Sequence[str]) -> list[str]:
    """A line for each seat and its note. Where there is nothing to note, one line does for all."""
    if not any(notes):
        return [listed(names[seat] for seat in range(len(notes)))]
    return [" · ".join(filter(None, [names[seat], note])) for seat, note in enumerate(notes)]


def _key(loaded: LoadedTable) -> str:
    """Who has which symbol. The picture has their scores."""
    table, names, parts = loaded.table, names_at(loaded.table), []
    for seat, player in enumerate(table.players):
        notes = []
        if player.is_computer and not player.substitute:
            notes.append(_(LEVELS[player.level]))
        if table.is_open and player.away_until:
            notes.append(_("away until {time}", time=when(player.away_until, "f")))
        if table.is_open and player.vacant:
            notes.append(_("seat open to anyone"))
        parts.append(f"{names[seat]} ({', '.join(notes)})" if notes else names[seat])
    return " · ".join(parts)


def _with_names_cut(facts: BoardFacts, length: int) -> BoardFacts:
    def cut(named: Iterable[Any]) -> list[Any]:
        return [structs.replace(each, name=shorten(each.name, length)) for each in named]

    table = facts.loaded.table
    table = structs.replace(
        table, players=cut(table.players), leavers=cut(table.leavers), spells=cut(table.spells)
    )
    return BoardFacts(replace(facts.loaded, table=table), facts.entries, cut(facts.results))


def _with_recap(before: Iterable[str], facts: BoardFacts, after: Iterable[str], room: int) -> str:
    before, after = [*filter(None, before)], [*filter(None, after)]
    left = min(RECENT_ROOM, room - len("\n".join([*before, "", *after])))
    return "\n".join(filter(None, [*before, recap(facts, left), *after]))


def _waiting(loaded: LoadedTable) -> Iterator[str]:
    table, names = loaded.table, names_at(loaded.table)
    if table.paused:
        yield _("⏸️ **This table is paused.** No clock runs, and nobody is reminded.")
        return
    yield FACES[table.game].prompt(loaded.view(None), names)
    yield tips.on_board(loaded)
    running = {seat: wait for seat, wait in table.waits.items() if not wait.overdue}
    deadlines = {wait.deadline for wait in running.values()}
    terms = []
    if table.has_offer_open:
        terms.append(_("Silence is a pass {when}", when=when(agenda.offer_stands_until(loaded))))
    elif len(deadlines) > 1 or (running and table.overdue):
        each = ", ".join(f"{names[seat]} {when(wait.deadline)}" for seat, wait in running.items())
        terms.append(_("Due: {times}", times=each))
    else:
        terms += [_("Due {when}", when=when(deadline)) for deadline in deadlines]
    terms.append(_(SHORT_PACES[table.pace]))
    if table.practice:
        terms.append(_("Practice"))
    elif not loaded.game.cooperative:
        terms.append(_("Rated") if table.rated else _("Unrated"))
    yield "-# " + " · ".join(terms)


def _notices(loaded: LoadedTable) -> Iterator[str]:
    table, names = loaded.table, names_at(loaded.table)
    if late := table.overdue:
        who = listed(names[seat] for seat in late)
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
    waiting = listed(names[seat] for seat in votes.undecided(table, proposal))
    yield "-# " + _("Yet to answer: {names}", names=waiting)
    if silent := listed(names[seat] for seat in votes.silence_agrees(table, proposal)):
        yield "-# " + _("If time runs out, silence counts as yes for {names}.", names=silent)


def own_controls(loaded: LoadedTable) -> Sequence[Control]:
    """The game's, unless it is paused."""
    table = loaded.table
    if table.paused:
        return [[Button(_("Resume"), Verb.PACE(table.pace, table=table.id), "primary", "▶️")]]
    return FACES[table.game].controls(loaded.view(None), names_at(table))


def decisions(table: Table) -> Iterator[Control]:
    """The controls for a proposal, and for late players."""
    if table.proposal:
        number = table.proposal.number
        yield [
            Button(_("Agree"), Verb.VOTE("yes", table=table.id, decision=number), "success"),
            Button(_("Refuse"), Verb.VOTE("no", table=table.id, decision=number), "danger"),
        ]
    if 0 < len(table.overdue) < len(table.people):
        yield [
            Button(_("Wait longer"), Verb.WAIT(table=table.id), emoji="⏳"),
            Button(_("Computer plays this turn"), Verb.STAND_IN(table=table.id), emoji="🤖"),
            Button(_("Give seat to computer"), Verb.REPLACE(Question.COMPUTER, table=table.id)),
            Button(
                _("Open seat to a substitute"), Verb.REPLACE(Question.SUBSTITUTE, table=table.id)
            ),
            Button(_("Abandon"), Verb.ABANDON(table=table.id)),
        ]


def _controls(loaded: LoadedTable) -> list[Control]:
    table = loaded.table
    row = [rules_button(table.game, table.id)]
    if loaded.hints_allowed and table.waits:
        row.append(Button(_("Hint"), Verb.HINT(table=table.id)))
    if seats.has_one_to_take(table):
        row.append(Button(_("Take a seat"), Verb.TAKE_SEAT(table=table.id), emoji="🪑"))
    row += [Button(_("More…"), Verb.MORE(table=table.id)), _my_turns()]
    own, shared = own_controls(loaded), [*decisions(table), row]
    if rows_in([*own, *shared]) > MOST_ROWS:
        own = [[Button(_("Play my turn"), Open(TURN), "primary")]]
    return [*own, *shared]


def _my_turns() -> Button:
    return Button(_("My turns"), Verb.QUEUE())


def _ending(facts: BoardFacts) -> Iterator[str]:
    loaded = facts.loaded
    table = loaded.table
    yield f"### {result_line(loaded)}"
    if loaded.result.ending is Ending.AS_IT_STOOD:
        yield _("The game was ended as it stood.")
    if loaded.result.has_scores:
        yield FACES[table.game].ending(loaded.view(None), names_at(table))
    else:
        yield _key(loaded)
    yield from exits_told(table)
    if table.leavers and facts.results and not loaded.game.cooperative:
        yield "-# " + _("Whoever gives up or loses their seat comes last.")
    if table.rated and table.back_too_late:
        back = listed(f"**{literal(name_of(player))}**" for player in table.back_too_late)
        yield _("Rated last for leaving, though they came back: {names}.", names=back)
    if rated := [result for result in facts.results if rating_change(result)]:
        changes = ", ".join(f"**{literal(r.name)}** {rating_change(r)}" for r in rated)
        yield "📈 " + _("Ratings: {changes}", changes=changes)
    elif table.status is Status.FINISHED and table.terms.counts and not loaded.game.cooperative:
        yield "-# " + _("This game was unrated.")
    began = [person for person in [*table.players, *table.leavers] if _is_starter(person)]
    if table.rated and facts.results and len(rated) < len(began):
        yield "-# " + _("Nobody is rated who never moved, or had no time to take their seat back.")


def _is_starter(person: Any) -> bool:
    return person.user_id is not None and not person.substitute


def rating_change(result: Result) -> str:
    if result.rating_before is None or result.rating_after is None:
        return ""
    return f"{result.rating_after} ({signed(result.rating_after - result.rating_before)})"


def _after_the_game(table: Table) -> list[Control]:
    onward = Button(_("Rematch"), Verb.REMATCH(table=table.id), "primary", "🔁")
    if table.event_id:
        onward = Button(_("Standings"), Verb.EVENT(table.event_id), "primary", "🏆")
    return [
        [
            onward,
            Button(_("Review"), Verb.REVIEW(table=table.id), emoji="🔍"),
            Button(_("Share"), Verb.SHARE(table=table.id), emoji="📣"),
        ],
        [
            Button(_("Replay"), Verb.REPLAY(table=table.id), emoji="🎞️"),
            Button(_("Log"), Verb.LOG(table=table.id), emoji="📜"),
            _my_turns(),
        ],
    ]
