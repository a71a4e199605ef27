"""The live board's message: a game's picture, words and controls, with the table's around them."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from msgspec import structs

from bot.delivery.contents import BoardFacts
from bot.records.log import Result
from bot.records.table import Ending, Proposal, Question, Status, Table
from bot.tables import agenda, banks, plan_editing, seats, votes
from bot.tables.loaded import GameOver, LoadedTable
from cogs.board import height, tips
from cogs.board.fitting import Line, Rank, Space, fitting, up_to, written
from cogs.discord_io.message import MOST_CONTENT, MOST_ROWS, MOST_TEXT, rows_in
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import TURN, Button, Choice, Control, Link, Menu, Open, Picture, Route, Screen
from cogs.kit.text import Names, literal, shorten
from cogs.widgets.buttons import companion_buttons, plan_button, rules_button, to_do_button
from cogs.wording.tables import (
    FACES,
    LEVELS,
    PACES,
    bank_text,
    link_to,
    name_of,
    names_at,
    on_whose_phone,
    picture_of,
    short_pace,
    when,
)
from cogs.wording.telling import exits_told, news_told, told_of_whom
from locales import N_, _, listing, ngettext
from render.kit.figures import signed
from rules.contract import Seat

_WHOLE_NAME = 32
_SHORTER_NAMES = (16, 8)
"""Names are cut shorter where a board does not fit. A mark takes two characters to escape."""

_PROPOSED = {
    Question.ABANDON: N_("{name} proposes to abandon the game."),
    Question.PAUSE: N_("{name} proposes to pause the table."),
    Question.UNDO: N_("{name} proposes to take back a move that revealed something."),
    Question.PACE: N_("{name} proposes to change the pace ({pace})."),
    Question.COMPUTER: N_("{name} proposes that the computer takes over from {names}."),
    Question.SUBSTITUTE: N_("{name} proposes that a substitute may take over from {names}."),
}


def board_screen(facts: BoardFacts, above: str = "") -> Screen:
    """`above` are the lines that come first, such as pings."""
    loaded, picture = facts.loaded, picture_of(facts.loaded)
    layouts = _layouts(loaded, picture) if loaded.table.is_open else _after_the_game(loaded.table)
    return fitted(facts, above, picture, layouts)


def fitted(
    facts: BoardFacts, above: str, picture: Picture, layouts: Iterable[Sequence[Control]]
) -> Screen:
    """The board's words and picture, cut to fit a phone's screen.

    The first of the `layouts` is for when nothing need be cut. The others, from the fullest to the
    most compact, must have `recap_button`.
    """
    layouts = iter(layouts)
    px = height.SCREEN - height.of_text(_as_seen(above, facts.loaded.table))
    px -= height.of_picture(picture)
    space = Space(px, MOST_CONTENT - len(above))
    lines, controls = _lines(_with_names_cut(facts, _WHOLE_NAME)), next(layouts)
    if space.above(controls).holds(text := written(lines)):
        return Screen(above + text, picture, controls)
    for length in _SHORTER_NAMES:
        lines = _lines(facts := _with_names_cut(facts, length), brief=True)
        if len(written(lines, up_to(Rank.ALWAYS, lines))) <= space.characters:
            break
    # What happened to several readers may be a whole round's news, which is not worth a tap.
    needed = Rank.PERSONAL if len(_readers(facts.loaded)) == 1 else Rank.ALWAYS
    for controls in layouts:
        if space.above(controls).holds(written(lines, up_to(needed, lines))):
            break
    space = space.above(controls)
    if not (facts.loaded.table.is_open or fitting(lines, space) >= up_to(Rank.WHO_IS_WHO, lines)):
        lines = _lines(facts, with_scores=False)
    return Screen(above + written(lines, fitting(lines, space)), picture, controls)


def whole_text(facts: BoardFacts) -> str:
    """All that the board would say on a screen of any height."""
    lines = _lines(facts)
    return written(lines, fitting(lines, Space(inf, MOST_TEXT)))


def recap_button(table: Table) -> Button:
    label = _("Recap") if table.is_open else _("Full result")
    return Button(label, Verb.RECAP(table=table.id))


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
    who = listing(names_at(loaded.table)[seat] for seat in winners)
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
        names=listing(names[seat] for seat in proposal.seats),
        pace=_(PACES[proposal.pace]) if proposal.pace else "",
    )


def roll_call(names: Names, notes: Sequence[str]) -> list[str]:
    """A line for each seat and its note. Where there is nothing to note, one line does for all."""
    if not any(notes):
        return [listing(names[seat] for seat in range(len(notes)))]
    return [" · ".join(filter(None, [names[seat], note])) for seat, note in enumerate(notes)]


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


def _as_seen(text: str, table: Table) -> str:
    """With the players' mentions as Discord shows them, for measuring."""
    for seat, user_id in table.people.items():
        text = text.replace(f"<@{user_id}>", f"@{table.players[seat].name}")
    return text


def _with_names_cut(facts: BoardFacts, length: int) -> BoardFacts:
    def cut(named: Iterable[Any]) -> list[Any]:
        return [structs.replace(each, name=shorten(each.name, length)) for each in named]

    table = facts.loaded.table
    table = structs.replace(
        table, players=cut(table.players), leavers=cut(table.leavers), spells=cut(table.spells)
    )
    return BoardFacts(replace(facts.loaded, table=table), facts.entries, cut(facts.results))


def _lines(facts: BoardFacts, *, brief: bool = False, with_scores: bool = True) -> list[Line]:
    """What must be done comes last, nearest to the controls."""
    loaded = facts.loaded
    if loaded.table.is_open:
        now = [*_waiting(loaded, brief=brief), *map(Line, _notices(loaded))]
        lines = [Line(_key(loaded), Rank.WHO_IS_WHO), *_recap(facts), *now]
    else:
        lines = [*_recap(facts), *_ending(facts, with_scores=with_scores)]
    return [line for line in lines if line.text]


def _readers(loaded: LoadedTable) -> set[Seat]:
    """Whom the board speaks to. Who has yet to answer an offer is secret, so then it is all."""
    table = loaded.table
    return {*(table.people if table.has_offer_open else table.waits or table.people)}


def _recap(facts: BoardFacts) -> Iterator[Line]:
    loaded = facts.loaded
    readers = _readers(loaded) if loaded.table.is_open else set()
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


def own_controls(loaded: LoadedTable) -> Sequence[Control]:
    """The game's, unless it is paused."""
    table = loaded.table
    if table.paused:
        return [[Button(_("Resume"), Verb.PACE(table.pace, table=table.id), "primary", "▶️")]]
    return FACES[table.game].controls(loaded.view(None), names_at(table))


def decisions(table: Table, *, compact: bool = False) -> Iterator[Control]:
    """The controls for a proposal, and for late players."""
    if table.proposal:
        number = table.proposal.number
        yield [
            Button(_("Agree"), Verb.VOTE("yes", table=table.id, decision=number), "success"),
            Button(_("Refuse"), Verb.VOTE("no", table=table.id, decision=number), "danger"),
        ]
    if 0 < len(table.overdue) < len(table.people):
        buttons = [
            Button(_("Wait longer"), Verb.WAIT(table=table.id), emoji="⏳"),
            Button(_("Computer plays this turn"), Verb.STAND_IN(table=table.id), emoji="🤖"),
            Button(_("Give seat to computer"), Verb.REPLACE(Question.COMPUTER, table=table.id)),
            Button(
                _("Open seat to a substitute"), Verb.REPLACE(Question.SUBSTITUTE, table=table.id)
            ),
            Button(_("Abandon"), Verb.ABANDON(table=table.id)),
        ]
        choices = [
            Choice(b.label, b.does, emoji=b.emoji) for b in buttons if isinstance(b.does, Route)
        ]
        yield Menu(_("Choose what happens…"), choices) if compact else buttons


def _layouts(loaded: LoadedTable, picture: Picture) -> Iterator[list[Control]]:
    """See `fitted`. A late player's choices fold into a menu first, and then the game's own go."""
    table, own = loaded.table, own_controls(loaded)
    folded = [[Button(_("Make my move"), Open(TURN), "primary")]] if not table.paused else own
    asked = [*decisions(table)]
    if rows_in([*own, *asked, companion_buttons(loaded)]) >= MOST_ROWS:
        own = folded
    yield _with_table_row(loaded, own, asked, [])
    asked, recap = [*decisions(table, compact=True)], [recap_button(table)]
    yield _with_table_row(loaded, own, asked, recap)
    if asked or picture.height:
        yield _with_table_row(loaded, min(own, folded, key=height.of_controls), asked, recap)


def _with_table_row(
    loaded: LoadedTable, own: Sequence[Control], asked: list[Control], recap: list[Button]
) -> list[Control]:
    table = loaded.table
    if table.companions():
        return _set_apart(loaded, own, asked)
    asked = [*asked, companion_buttons(loaded)]
    row = [rules_button(table.game, table.id)]
    if loaded.hints_allowed and table.waits:
        row.append(Button(_("Hint"), Verb.HINT(table=table.id)))
    if seats.has_one_to_take(table):
        row.append(Button(_("Take a seat"), Verb.TAKE_SEAT(table=table.id), emoji="🪑"))
    if plan_editing.is_offered(loaded) and not table.paused:
        *most, last = own
        if not isinstance(last, Menu) and len(last) == 1 and isinstance(last[0].does, Open):
            own = [*most, [*last, plan_button(table.id)]]  # There it needs no line of its own.
        elif len(row) < 3:  # With the others, a row of five.
            row.append(plan_button(table.id))
    row += [*recap, Button(_("More…"), Verb.MORE(table=table.id)), to_do_button()]
    if recap and height.of_controls([row]) > height.of_controls([row[:-1]]):
        row.pop()  # It would have a line to itself, and is also behind More….
    return [*own, *asked, row]


def _set_apart(loaded: LoadedTable, own: Sequence[Control], asked: list[Control]) -> list[Control]:
    """A child may hold the phone, so all but the game's own controls wait behind More…."""
    table, names = loaded.table, names_at(loaded.table)
    row = [Button(_("More…"), Verb.MORE(table=table.id))]
    if seats.has_one_to_take(table):
        row.append(Button(_("Take a seat"), Verb.TAKE_SEAT(table=table.id), emoji="🪑"))
    if asked or table.paused or table.has_offer_open or rows_in(own) + 2 > MOST_ROWS:
        return [*own, *asked, row]
    # A button that does nothing is the only gap that a message can have between two rows.
    whose = _("{seat} to play.", seat=listing(map(names.plain, loaded.to_act)))
    return [*own, [Button(whose, Verb.BOARD(table=table.id), disabled=True)], row]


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
    began = [person for person in [*table.players, *table.leavers] if _is_starter(person)]
    if table.rated and facts.results and len(rated) < len(began):
        yield small_print(
            _("Nobody is rated who never moved, or had no time to take their seat back.")
        )


def _is_starter(person: Any) -> bool:
    return person.user_id is not None and not person.substitute


def rating_change(result: Result) -> str:
    if result.rating_before is None or result.rating_after is None:
        return ""
    return f"{result.rating_after} ({signed(result.rating_after - result.rating_before)})"


def _after_the_game(table: Table) -> Iterator[list[Control]]:
    onward = Button(_("Rematch"), Verb.REMATCH(table=table.id), "primary", "🔁")
    if table.event_id:
        onward = Button(_("Standings"), Verb.EVENT(table.event_id), "primary", "🏆")
    first = [
        onward,
        Button(_("Review"), Verb.REVIEW(table=table.id), emoji="🔍"),
        Button(_("Share"), Verb.SHARE(table=table.id), emoji="📣"),
    ]
    second = [
        Button(_("Replay"), Verb.REPLAY(table=table.id), emoji="🎞️"),
        Button(_("Log"), Verb.LOG(table=table.id), emoji="📜"),
        to_do_button(),
    ]
    yield [first, second]
    # Without their emoji, three buttons share a line in every language.
    plain = [[replace(button, emoji=None) for button in row] for row in (first, second)]
    yield [plain[0], [recap_button(table), *plain[1]]]
