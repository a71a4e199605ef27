"""The taps for what a table decides together: undo, the pace, and late players."""

from typing import Literal

from bot.records.pace import Pace
from bot.records.table import Question
from bot.tables import plans, undo, votes
from bot.tables.loaded import LoadedTable
from cogs.board.words import proposal_text
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Verb
from cogs.wording.tables import PACES, names_at
from locales import _, listing

PAUSE = "pause"


@tapped(Verb.UNDO)
async def take_back(tap: Tap) -> None:
    async with tap.bot.tables.change_with_history(tap.route.table_id, tap.user) as changing:
        loaded, history = changing
        undo.check_not_repeated(loaded, tap.route.decision)
        had_plan = plans.intents(loaded, loaded.seat_of(tap.user.id))
        votes.ask_to_undo(loaded, tap.user.id, history)
    done = _("Your move is taken back.")
    if had_plan:
        done = _("Your move is taken back, and your plan is dropped.")
    await report(tap, loaded, done, Question.UNDO)


@tapped(Verb.PACE)
async def pace(tap: Tap, to: Literal["pause", "live", "daily", "relaxed"]) -> None:
    wanted = None if to == PAUSE else Pace(to)
    async with tap.change() as loaded:
        votes.ask_for_pace(loaded, tap.user.id, wanted)
    if wanted:
        await report(tap, loaded, _("{pace}, from now.", pace=_(PACES[wanted])), Question.PACE)
    else:
        await report(tap, loaded, _("The table is paused."), Question.PAUSE)


@tapped(Verb.VOTE)
async def vote(tap: Tap, answer: Literal["yes", "no"]) -> None:
    async with tap.change() as loaded:
        votes.vote(loaded, tap.user.id, tap.route.decision, agree=answer == "yes")
    await tap.finish(_("You have agreed.") if answer == "yes" else _("You have said no."))


@tapped(Verb.WAIT)
async def wait_longer(tap: Tap) -> None:
    async with tap.change() as loaded:
        votes.wait_longer(loaded, tap.user.id)
    await tap.finish(_("The table waits for another turn's time."))


@tapped(Verb.STAND_IN)
async def stand_in(tap: Tap) -> None:
    async with tap.change() as loaded:
        votes.let_computer_stand_in(loaded, tap.user.id)
    await tap.finish(_("The computer plays this turn."))


@tapped(Verb.REPLACE)
async def replace_late_players(tap: Tap, by: Literal["computer", "substitute"]) -> None:
    async with tap.change() as loaded:
        votes.ask_to_replace(loaded, tap.user.id, Question(by))
    if by == "computer":
        await report(tap, loaded, _("The computer plays on in that seat."), Question.COMPUTER)
    else:
        await report(
            tap, loaded, _("The seat is free for anyone else to take."), Question.SUBSTITUTE
        )


async def report(tap: Tap, loaded: LoadedTable, done: str, asked: Question) -> None:
    """Say `done`, or else who has yet to agree to what was `asked`."""
    table, names = loaded.table, names_at(loaded.table)
    proposal, seat = table.proposal, table.seat_of(tap.user.id)
    if proposal and seat in proposal.agreed and proposal.question is asked:
        waiting = listing(names[seat] for seat in votes.undecided(table, proposal))
        done = proposal_text(proposal, names) + " " + _("It is up to {names}.", names=waiting)
    await tap.finish(done)
