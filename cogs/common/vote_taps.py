"""The taps for what a table decides together: undo, the pace, and late players."""

from bot.records.pace import Pace
from bot.records.table import Happening, Question
from bot.tables import votes
from bot.tables.sitting import Sitting
from cogs.common.board import proposal_text
from cogs.kit.tables import PACES, names_at
from cogs.kit.tap import Tap, UnknownControl, tapped
from cogs.kit.text import listed
from locales import _
from rules.contract import Refusal

PAUSE = "pause"


@tapped("undo")
async def undo(tap: Tap) -> None:
    async with tap.bot.tables.change_with_history(tap.route.table_id, tap.user) as changing:
        sitting, history = changing
        table = sitting.table
        # The button carries the length of the log, so that a double tap takes back one move.
        just_undone = any(news.what is Happening.UNDONE for news in table.recent_news)
        if just_undone and tap.route.decision > table.entries:
            raise Refusal("That move has already been taken back.")
        votes.ask_to_undo(sitting, tap.user.id, history)
    await report(tap, sitting, _("Your move is taken back."), Question.UNDO)


@tapped("pace")
async def pace(tap: Tap) -> None:
    if tap.route.arg not in (PAUSE, *Pace):
        raise UnknownControl
    wanted = None if tap.route.arg == PAUSE else Pace(tap.route.arg)
    async with tap.change() as sitting:
        votes.ask_for_pace(sitting, tap.user.id, wanted)
    if wanted:
        await report(tap, sitting, _("{pace}, from now.", pace=_(PACES[wanted])), Question.PACE)
    else:
        await report(tap, sitting, _("The table is paused."), Question.PAUSE)


@tapped("vote")
async def vote(tap: Tap) -> None:
    async with tap.change() as sitting:
        votes.vote(sitting, tap.user.id, tap.route.decision, agree=tap.route.arg == "yes")
    await tap.finish(_("You have agreed.") if tap.route.arg == "yes" else _("You have said no."))


@tapped("wait")
async def wait_longer(tap: Tap) -> None:
    async with tap.change() as sitting:
        votes.wait_longer(sitting, tap.user.id)
    await tap.finish(_("The table waits for another turn's time."))


@tapped("stand-in")
async def stand_in(tap: Tap) -> None:
    async with tap.change() as sitting:
        votes.let_computer_stand_in(sitting, tap.user.id)
    await tap.finish(_("The computer plays this turn."))


@tapped("replace")
async def replace_late_players(tap: Tap) -> None:
    if tap.route.arg not in (Question.COMPUTER, Question.SUBSTITUTE):
        raise UnknownControl
    async with tap.change() as sitting:
        votes.ask_to_replace(sitting, tap.user.id, Question(tap.route.arg))
    if tap.route.arg == Question.COMPUTER:
        await report(tap, sitting, _("The computer plays on in that seat."), Question.COMPUTER)
    else:
        await report(
            tap, sitting, _("The seat is free for anyone else to take."), Question.SUBSTITUTE
        )


async def report(tap: Tap, sitting: Sitting, done: str, asked: Question | None = None) -> None:
    """Say `done`, or else who has yet to agree to what was `asked`."""
    table, names = sitting.table, names_at(sitting.table)
    proposal, seat = table.proposal, table.seat_of(tap.user.id)
    if proposal and seat in proposal.agreed and asked in (None, proposal.question):
        waiting = listed(names[seat] for seat in votes.undecided(table, proposal))
        done = proposal_text(proposal, names) + " " + _("It is up to {names}.", names=waiting)
    await tap.finish(done)
