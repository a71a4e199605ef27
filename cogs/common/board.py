"""The live board's message: a game's picture, words and controls, with the table's around them."""

from collections.abc import Iterable, Iterator, Sequence

from bot.records.log import Result
from bot.records.table import Happening, Proposal, Question, Status, Table
from bot.tables import agenda, votes
from bot.tables.presenter import Scene
from bot.tables.results import verdict
from bot.tables.sitting import GameOver, Sitting
from cogs.common.rulebook import rules_button
from cogs.kit.message import MOST_ROWS, rows_in
from cogs.kit.screen import TURN, Button, Control, Link, Open, Route, Screen
from cogs.kit.tables import FACES, PACES, link_to, names_at, names_then, when
from cogs.kit.text import Names, listed, literal, quoted
from render.kit.figures import signed

RECENT_ROOM = 700
"""Characters for what has just happened. The log has the rest."""

_NEWS = {
    Happening.UNDONE: "↩️ {} took their last move back.",
    Happening.REFUSED: "{} said no to the proposal.",
    Happening.LEFT: "{} plays on in a seat that was given up.",
    Happening.RESIGNED: "{} plays on after a resignation.",
    Happening.SEATED: "{} has taken the seat.",
}


def board_screen(scene: Scene) -> Screen:
    sitting = scene.sitting
    table, face, view = sitting.table, FACES[sitting.table.game], sitting.view(None)
    # What must be done comes last, next to the controls.
    if table.is_open:
        parts = [_standings(sitting), _recent(scene), _waiting(sitting), _notices(sitting)]
        controls = _controls(sitting)
    else:
        parts = [_recent(scene), _ending(scene)]
        controls = [_after_the_game(table)]
    lines = [line for part in parts for line in part if line]
    return Screen("\n".join(lines), face.picture(view), controls)


def result_line(sitting: Sitting) -> str:
    table, names = sitting.table, names_at(sitting.table)
    if table.status is Status.ABANDONED:
        return "The game was abandoned."
    if table.status is Status.EXPIRED:
        return "The table was closed, as nobody had played for a long time."
    winners = verdict(sitting).winners
    if sitting.game.cooperative and len(winners) != 1:
        return "🏆 Everyone wins!" if winners else "The game is lost."
    if not winners:
        return "Everyone has left, so nobody wins."
    return f"🏆 {listed(names[seat] for seat in winners)} win{'s' if len(winners) == 1 else ''}!"


def game_over_screen(over: GameOver, user_id: int, channel_id: int | None) -> Screen:
    """A control's id may name any table, so only its players and onlookers are told more."""
    table = over.sitting.table
    played = table.seat_of(user_id) is not None or table.leaver(user_id)
    if not table.entries or not (played or channel_id == table.messages.place_id):
        return Screen(str(over))
    text = result_line(over.sitting)
    if table.status is Status.FINISHED:  # The other endings say so themselves.
        text = f"{over} {text}"
    return Screen(text, controls=[[Button("Final board", Link(link_to(table)))]])


def proposal_text(proposal: Proposal, names: Names) -> str:
    seats = listed(names[seat] for seat in proposal.seats)
    pace = PACES[proposal.pace] if proposal.pace else ""
    return {
        Question.ABANDON: "to abandon the game",
        Question.PACE: f"to play on ({pace})",
        Question.PAUSE: "to pause the table",
        Question.UNDO: "to take back a move that revealed something, which makes the game unrated",
        Question.COMPUTER: f"that the computer takes over from {seats}",
        Question.SUBSTITUTE: f"that a substitute may take over from {seats}",
    }[proposal.question]


def roll_call(names: Names, notes: Sequence[str]) -> list[str]:
    """A line for each seat and its note. Where there is nothing to note, one line does for all."""
    if not any(notes):
        return [listed(names[seat] for seat in range(len(notes)))]
    return [" · ".join(filter(None, [names[seat], note])) for seat, note in enumerate(notes)]


def _standings(sitting: Sitting) -> list[str]:
    table, view, lines = sitting.table, sitting.view(None), []
    for seat, player in enumerate(table.players):
        notes = [FACES[table.game].standing(view, seat)]
        if player.is_computer and not player.substitute:
            notes.insert(0, player.level)
        if table.is_open and player.away_until:
            notes.append(f"away until {when(player.away_until, 'f')}")
        if table.is_open and player.vacant:
            notes.append("seat open to anyone")
        lines.append(" · ".join(filter(None, notes)))
    return roll_call(names_at(table), lines)


def _recent(scene: Scene) -> list[str]:
    table = scene.sitting.table
    face, names = FACES[table.game], names_at(table)
    told: list[str] = []
    for entry in scene.entries:
        then = names_then(table, entry.number)
        for event in scene.sitting.events(entry):
            told += face.tell(event, then).splitlines()
    room = RECENT_ROOM
    latest: list[str] = []
    for line in reversed(told):
        room -= len(line)
        if latest and room < 0:
            break
        latest.insert(0, line)
    shown = run_on(latest)
    if len(latest) < len(told):
        shown[0] = f"… {shown[0]}"
    if table.news and table.is_open:
        shown.append(_NEWS[table.news.what].format(names[table.news.seat]))
    return [quoted(shown)]


def run_on(sentences: Iterable[str]) -> list[str]:
    """Put what one player did in a row on one line, which names them once."""
    lines: list[str] = []
    last_name, last_deed = None, ""
    for sentence in sentences:
        name, _, deed = sentence.partition("** ")  # The end of a name, as `Names` writes it.
        if not (deed and name == last_name):
            lines.append(sentence)
        elif last_deed.endswith(".") and ". " not in last_deed:
            lines[-1] = f"{lines[-1][:-1]}; {deed}"
        else:
            lines[-1] += f" Then {deed}"
        last_name, last_deed = name, deed
    return lines


def _waiting(sitting: Sitting) -> Iterator[str]:
    table, names = sitting.table, names_at(sitting.table)
    if table.paused:
        yield "⏸️ **This table is paused.** No clock runs, and nobody is reminded."
        return
    yield FACES[table.game].prompt(sitting.view(None), names)
    running = {seat: wait for seat, wait in table.waits.items() if not wait.overdue}
    deadlines = {wait.deadline for wait in running.values()}
    if table.has_offer_open:
        due = f"Silence is a pass {when(max(deadlines))}"
    elif len(deadlines) > 1 or (running and table.overdue):
        due = "Due: " + ", ".join(f"{names[s]} {when(w.deadline)}" for s, w in running.items())
    else:
        due = "".join(f"Due {when(deadline)}" for deadline in deadlines)
    rated = "" if sitting.game.cooperative else "Rated" if table.rated else "Unrated"
    yield "-# " + " · ".join(filter(None, [due, f"{table.pace.title()} pace", rated]))


def _notices(sitting: Sitting) -> Iterator[str]:
    table, names = sitting.table, names_at(sitting.table)
    if late := table.overdue:
        others = " The others may choose what happens." if len(late) < len(table.people) else ""
        yield f"⏰ Time is up for {listed(names[s] for s in late)}, who can still move.{others}"
    if proposal := table.proposal:
        waiting = listed(names[seat] for seat in votes.undecided(table, proposal))
        yield f"🗳️ {names[proposal.by]} proposes {proposal_text(proposal, names)}."
        yield f"-# Yet to answer: {waiting}"
    if table.warned_at:
        yield f"💤 This table closes {when(agenda.closes_at(sitting))} unless someone plays on."


def _controls(sitting: Sitting) -> list[Control]:
    table = sitting.table
    own, shared = (
        FACES[table.game].controls(sitting.view(None), names_at(table)),
        [*_shared(sitting)],
    )
    if table.paused:
        own = [[Button("Resume", Route("pace", table.id, table.pace), "primary", "▶️")]]
    elif rows_in([*own, *shared]) > MOST_ROWS:
        own = [[Button("Play my turn", Open(TURN), "primary")]]
    return [*own, *shared]


def _shared(sitting: Sitting) -> Iterator[Control]:
    table = sitting.table

    def button(label: str, verb: str, emoji: str | None = None, arg: str = "") -> Button:
        return Button(label, Route(verb, table.id, arg), emoji=emoji)

    if table.proposal:
        number = table.proposal.number
        yield [
            Button("Agree", Route("vote", table.id, "yes", number), "success"),
            Button("Refuse", Route("vote", table.id, "no", number), "danger"),
        ]
    if 0 < len(table.overdue) < len(table.people):
        yield [
            button("Wait longer", "wait", "⏳"),
            button("Computer plays this turn", "stand-in", "🤖"),
            button("Give seat to computer", "replace", arg=Question.COMPUTER),
            button("Open seat to a substitute", "replace", arg=Question.SUBSTITUTE),
            button("Abandon", "abandon"),
        ]
    row = [rules_button(table.game, table.id)]
    if sitting.hints_allowed and table.waits:
        row.append(button("Hint", "hint", "💡"))
    if _has_seat_to_take(table):
        row.append(button("Take a seat", "take-seat", "🪑"))
    yield [*row, button("More…", "more")]


def _has_seat_to_take(table: Table) -> bool:
    kept = [table.players[gone.seat] for gone in table.leavers if gone.user_id is not None]
    return any(p.vacant for p in table.players) or any(
        p.user_id is None and not p.conceded for p in kept
    )


def _ending(scene: Scene) -> Iterator[str]:
    sitting = scene.sitting
    table = sitting.table
    yield f"### {result_line(sitting)}"
    if sitting.game.outcome(sitting.state):
        yield FACES[table.game].ending(sitting.view(None), names_at(table))
    else:
        yield from _standings(sitting)
    if table.leavers:
        gone = listed(f"**{literal(leaver.name)}**" for leaver in table.leavers)
        yield f"Last place for leaving the game: {gone}."
    if table.rated and table.back_too_late:
        back = listed(f"**{literal(player.name)}**" for player in table.back_too_late)
        yield f"Rated last for leaving, though they came back: {back}."
    if rated := [result for result in scene.results if rating_change(result)]:
        yield "📈 Ratings: " + ", ".join(f"**{literal(r.name)}** {rating_change(r)}" for r in rated)
    elif table.status is Status.FINISHED and not (table.rated or sitting.game.cooperative):
        yield "-# This game was unrated."


def rating_change(result: Result) -> str:
    if result.rating_before is None or result.rating_after is None:
        return ""
    return f"{result.rating_after} ({signed(result.rating_after - result.rating_before)})"


def _after_the_game(table: Table) -> list[Button]:
    return [
        Button("Rematch", Route("rematch", table.id), "primary", "🔁"),
        Button("Replay", Route("replay", table.id), emoji="🎞️"),
        Button("Log", Route("log", table.id), emoji="📜"),
    ]
