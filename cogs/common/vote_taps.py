"""The taps for what a table decides together: undo, the pace, and late players."""

from bot.records.pace import Pace
from bot.records.table import Happening, Question
from bot.tables import votes
from bot.tables.sitting import Sitting
from cogs.common.board import proposal_text
from cogs.kit.tables import PACES, names_at
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import listed
from rules.contract import Refusal

PAUSE = "pause"


@tapped("undo")
async def undo(tap: Tap) -> None:
    tables = tap.bot.tables
    async with (
        tap.bot.store.transaction() as db,
        tables.change_in(db, tap.route.table_id) as sitting,
    ):
        sitting.require_game()
        sitting.touch(tap.user.id)
        table = sitting.table
        # The button carries the length of the log, so that a double tap takes back one move.
        just_undone = table.news and table.news.what is Happening.UNDONE
        if just_undone and tap.route.decision > table.entries:
            raise Refusal("That move has already been taken back.")
        votes.ask_to_undo(sitting, tap.user.id, await tables.history(db, sitting))
    await report(tap, sitting, "Your move is taken back.")


@tapped("pace")
async def pace(tap: Tap) -> None:
    if tap.route.arg not in (PAUSE, *Pace):
        raise UnknownControl
    wanted = None if tap.route.arg == PAUSE else Pace(tap.route.arg)
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.ask_for_pace(sitting, tap.user.id, wanted)
    await report(tap, sitting, f"{PACES[wanted]}, from now." if wanted else "The table is paused.")


@tapped("vote")
async def vote(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.vote(sitting, tap.user.id, tap.route.decision, agree=tap.route.arg == "yes")
    await tap.show()


@tapped("wait")
async def wait_longer(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.wait_longer(sitting, tap.user.id)
    await tap.show()


@tapped("stand-in")
async def stand_in(tap: Tap) -> None:
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.let_computer_stand_in(sitting, tap.user.id)
    await tap.show()


@tapped("replace")
async def replace_late_players(tap: Tap) -> None:
    if tap.route.arg not in (Question.COMPUTER, Question.SUBSTITUTE):
        raise UnknownControl
    async with tap.change() as sitting:
        sitting.touch(tap.user.id)
        votes.ask_to_replace(sitting, tap.user.id, Question(tap.route.arg))
    await tap.show()


async def report(tap: Tap, sitting: Sitting, done: str) -> None:
    """Say `done`, or else who has yet to agree."""
    table, names = sitting.table, names_at(sitting.table)
    if table.proposal and table.seat_of(tap.user.id) in table.proposal.agreed:
        waiting = listed(names[seat] for seat in votes.undecided(table, table.proposal))
        done = f"You propose {proposal_text(table.proposal, names)}. It is up to {waiting}."
    await tap.finish(done)
