"""The private panel behind **More…**: what can be done at a table besides moving."""

from functools import partial

from bot.club import lists
from bot.records.table import Table
from bot.tables import drafts, undo, votes
from cogs.board.controls import recap_button
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.discord_io.viewer import sight_of
from cogs.kit.screen import Button, Choice, Menu, Screen
from cogs.kit.text import literal
from cogs.table.vote_taps import PAUSE
from cogs.widgets.buttons import companion_buttons, rules_button, to_do_button
from cogs.widgets.paging import Page, paged
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, PACES, caption, reader_at
from locales import _

_DESCRIBE_ROOM = 1800


@tapped(Verb.MORE)
async def more(tap: Tap) -> None:
    async with tap.bot.tables.change_with_history(tap.route.table_id, tap.user) as changing:
        loaded, history = changing
    table, seat = loaded.table, loaded.table.seat_of(tap.user.id)

    def button(label: str, verb: Verb, emoji: str) -> Button:
        return Button(label, verb(table=table.id), emoji=emoji)

    row = [button(_("Log"), Verb.LOG, "📜"), button(_("Describe"), Verb.DESCRIBE, "🗣️")]
    lines = [f"**{literal(caption(table))}**"]
    if table.companions():  # Their board leaves these out.
        row += [rules_button(table.game, table.id), recap_button(table)]
    if seat is None:
        await tap.reply(Screen(lines[0], controls=[row]))
        return
    if votes.may_undo(loaded, seat, history):
        # It names their own move, so that it says nothing of anyone's secret answer.
        route = Verb.UNDO(table=table.id, decision=undo.last_move(loaded, history, seat)[0] + 1)
        row.insert(0, Button(_("Undo my move"), route, emoji="↩️"))
    if not table.has_offer_open and table.waits.keys() - {seat}:
        row.append(button(_("Nudge"), Verb.NUDGE, "👉"))
    if drafts.tips_seen(loaded, seat) is not None:
        row.append(Button(_("No more tips"), Verb.REMINDERS("tips", "off"), emoji="🎓"))
    if table.companions() and loaded.hints_allowed and seat in table.waits:
        row.insert(0, Button(_("Hint"), Verb.HINT(table=table.id)))
    row += [to_do_button(), *(companion_buttons(loaded) if table.companions() else [])]
    ways_out = [button(_("Leave"), Verb.LEAVE, "🚪"), button(_("Resign"), Verb.RESIGN, "🏳️")]
    if not table.terms.players_decide:
        await tap.reply(Screen(lines[0], controls=[row, ways_out[1:]]))
        return
    lines.append(
        "-# "
        + _(
            "**Leave** hands your seat on, **Resign** gives it up for good, and **Abandon** ends "
            "the game for everyone. Each asks before it acts."
        )
    )
    ways_out.append(button(_("Abandon"), Verb.ABANDON, "🗑️"))
    await tap.reply(Screen("\n".join(lines), controls=[row, _paces(table), ways_out]))


@tapped(Verb.DESCRIBE)
async def describe(tap: Tap, number: Number | None = None) -> None:
    loaded = await lists.begun_game(tap.bot.tables, sight_of(tap), tap.route.table_id)
    lines = FACES[loaded.table.game].describe(reader_at(loaded, tap.user.id)).splitlines()
    lines = lines if loaded.table.is_open else [result_line(loaded), *lines]
    page = Page.among(pages := paged(lines, len(lines), _DESCRIBE_ROOM, len), number or 0)
    route_to = partial(Verb.DESCRIBE, table=loaded.table.id)
    buttons = [*page.arrows(route_to, ends=False), Button(_("Describe again"), route_to(0))]
    # It opens beside a turn's controls, which the person will want back.
    beside = number is None and all(route.verb != Verb.LOG for route in tap.routes_beside)
    screen = Screen("\n".join(pages[page.number]), controls=[buttons])
    await (tap.add if beside else tap.reply)(screen)


def _paces(table: Table) -> Menu:
    paces = {p.value: _(label) for p, label in PACES.items() if table.paused or p is not table.pace}
    paces |= {} if table.paused else {PAUSE: _("Pause the table")}
    return Menu(
        _("Resume at a pace") if table.paused else _("Change the pace, or pause"),
        [Choice(name, Verb.PACE(pace, table=table.id)) for pace, name in paces.items()],
    )
