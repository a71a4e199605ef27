"""The private panel behind **More…**: what can be done at a table besides moving."""

from bot.records.table import Table
from bot.tables import club, undo, votes
from cogs.common.board import result_line
from cogs.common.vote_taps import PAUSE
from cogs.kit.screen import Button, Choice, Menu, Route, Screen
from cogs.kit.sight import sight_of
from cogs.kit.tables import FACES, PACES, caption, reader_at
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal
from locales import _

_DESCRIBE_ROOM = 1800


@tapped("more")
async def more(tap: Tap) -> None:
    async with tap.bot.tables.change_with_history(tap.route.table_id, tap.user) as changing:
        sitting, history = changing
    table, seat = sitting.table, sitting.table.seat_of(tap.user.id)

    def button(label: str, verb: str, emoji: str) -> Button:
        return Button(label, Route(verb, table.id), emoji=emoji)

    row = [button(_("Log"), "log", "📜"), button(_("Describe"), "describe", "🗣️")]
    lines = [f"**{literal(caption(table))}**"]
    if seat is None:
        await tap.reply(Screen(lines[0], controls=[row]))
        return
    if votes.may_undo(sitting, seat, history):
        # It names their own move, so that it says nothing of anyone's secret answer.
        route = Route("undo", table.id, decision=undo.last_move(sitting, history, seat)[0] + 1)
        row.insert(0, Button(_("Undo my move"), route, emoji="↩️"))
    if not table.has_offer_open and table.waits.keys() - {seat}:
        row.append(button(_("Nudge"), "nudge", "👉"))
    if table.players[seat].tips is not None and sitting.person(tap.user.id).tips:
        row.append(Button(_("No more tips"), Route("reminders", arg="tips|off"), emoji="🎓"))
    ways_out = [button(_("Leave"), "leave", "🚪"), button(_("Resign"), "resign", "🏳️")]
    if table.event_id:
        await tap.reply(Screen(lines[0], controls=[row, ways_out[1:]]))
        return
    lines.append(
        "-# "
        + _(
            "**Leave** hands your seat on, **Resign** gives it up for good, and **Abandon** ends "
            "the game for everyone. Each asks before it acts."
        )
    )
    ways_out.append(button(_("Abandon"), "abandon", "🗑️"))
    await tap.reply(Screen("\n".join(lines), controls=[row, _paces(table), ways_out]))


@tapped("describe")
async def describe(tap: Tap) -> None:
    sitting = await club.begun_game(tap.bot.tables, sight_of(tap), tap.route.table_id)
    pages = ["" if sitting.table.is_open else f"{result_line(sitting)}\n"]
    for line in FACES[sitting.table.game].describe(reader_at(sitting, tap.user.id)).splitlines():
        if pages[-1] and len(pages[-1]) + len(line) > _DESCRIBE_ROOM:
            pages.append("")
        pages[-1] += f"{line}\n"
    page = min(tap.number(tap.route.arg or "0"), len(pages) - 1)
    buttons = [
        Button(label, Route("describe", sitting.table.id, str(target)))
        for label, target in [(_("Read on"), page + 1), (_("Describe again"), 0)]
        if target < len(pages)
    ]
    # Beside a turn's controls, which the person will want back.
    beside = not tap.route.arg and all(route.verb != "log" for route in tap.routes_beside)
    await (tap.add if beside else tap.reply)(Screen(pages[page], controls=[buttons]))


def _paces(table: Table) -> Menu:
    paces = {p.value: _(label) for p, label in PACES.items() if table.paused or p is not table.pace}
    paces |= {} if table.paused else {PAUSE: _("Pause the table")}
    return Menu(
        _("Resume at a pace") if table.paused else _("Change the pace, or pause"),
        [Choice(name, Route("pace", table.id, pace)) for pace, name in paces.items()],
    )
