"""The private panel behind **More…**: what can be done at a table besides moving."""

from bot.tables import votes
from cogs.common.vote_taps import PAUSE
from cogs.kit.screen import Button, Choice, Control, Menu, Route, Screen
from cogs.kit.tables import PACES, caption
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal

_WAYS_OUT = (
    "-# **Leave** hands your seat on, **Resign** gives it up for good, and **Abandon** ends the "
    "game for everyone. Each asks before it acts."
)


@tapped("more")
async def more(tap: Tap) -> None:
    tables = tap.bot.tables
    async with (
        tap.bot.store.transaction() as db,
        tables.change_in(db, tap.route.table_id) as sitting,
    ):
        sitting.require_game()
        sitting.touch(tap.user.id)
        history = await tables.history(db, sitting)
    table = sitting.table

    def button(label: str, verb: str, emoji: str) -> Button:
        return Button(label, Route(verb, table.id), emoji=emoji)

    log = button("Log", "log", "📜")
    undo = Button("Undo my move", Route("undo", table.id, decision=table.entries), emoji="↩️")
    controls: list[Control] = [[log]]
    text = f"**{literal(caption(table))}**"
    if (seat := table.seat_of(tap.user.id)) is not None:
        row = [undo, log] if votes.may_undo(sitting, seat, history) else [log]
        if not table.has_offer_open and table.waits.keys() - {seat}:
            row.append(button("Nudge", "nudge", "👉"))
        text += f"\n{_WAYS_OUT}"
        paces = {
            p.value: label for p, label in PACES.items() if table.paused or p is not table.pace
        }
        paces |= {} if table.paused else {PAUSE: "Pause the table"}
        controls = [
            row,
            Menu(
                "Resume at a pace" if table.paused else "Change the pace, or pause",
                [Choice(name, Route("pace", table.id, pace)) for pace, name in paces.items()],
            ),
            [
                button("Leave", "leave", "🚪"),
                button("Resign", "resign", "🏳️"),
                button("Abandon", "abandon", "🗑️"),
            ],
        ]
    await tap.reply(Screen(text, controls=controls))
