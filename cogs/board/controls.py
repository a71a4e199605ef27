"""The live board's controls: the game's own, and the table's below them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.records.table import Question, Table
from bot.tables import plan_editing, seats
from bot.tables.loaded import LoadedTable
from cogs.board import height
from cogs.discord_io.message import MOST_ROWS, rows_in
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import TURN, Button, Choice, Control, Menu, Open, Picture, Route
from cogs.widgets.buttons import companion_buttons, plan_button, rules_button, to_do_button
from cogs.wording.tables import (
    FACES,
    names_at,
)
from locales import _, listing


def board_layouts(loaded: LoadedTable, picture: Picture) -> Iterator[list[Control]]:
    """From the fullest to the most compact, for `live_board.fitted`.

    A late player's choices fold into a menu first, and then the game's own controls go.
    """
    if not loaded.table.is_open:
        yield from _after_the_game(loaded.table)
        return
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


def recap_button(table: Table) -> Button:
    label = _("Recap") if table.is_open else _("Full result")
    return Button(label, Verb.RECAP(table=table.id))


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
    row += _seat_to_take(table)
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
    row = [Button(_("More…"), Verb.MORE(table=table.id)), *_seat_to_take(table)]
    if asked or table.paused or table.has_offer_open or rows_in(own) + 2 > MOST_ROWS:
        return [*own, *asked, row]
    # A button that does nothing is the only gap that a message can have between two rows.
    whose = _("{seat} to play.", seat=listing(map(names.plain, loaded.to_act)))
    return [*own, [Button(whose, Verb.BOARD(table=table.id), disabled=True)], row]


def _seat_to_take(table: Table) -> list[Button]:
    if not seats.has_one_to_take(table):
        return []
    return [Button(_("Take a seat"), Verb.TAKE_SEAT(table=table.id), emoji="🪑")]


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
