"""Review: how a finished game went for one of its players, and where it turned."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

import discord

from bot.club import reviews
from bot.club.reviews import Finding, Review, Study
from cogs.club.story import readable
from cogs.discord_io.faults import answering
from cogs.discord_io.limits import REVIEWS
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, UnknownControl, Verb
from cogs.discord_io.viewer import sight_of
from cogs.kit.screen import Button, Link, Picture, Screen
from cogs.kit.text import literal
from cogs.lobby.opening import venue_of
from cogs.widgets.exercise import SHOW, Exercise, follow, labelled
from cogs.wording.advice import amount
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, caption, link_to, names_for
from locales import _, decimal
from render.kit.charts import course
from rules.reasons import Line

_BETWEEN_REPORTS = 2
_OVERVIEW, _BEST = "0", "best"


@tapped(Verb.REVIEW, leisure=True, guarded=False)
async def show_review(tap: Tap, page: str = "") -> None:
    await _show(tap, page, "")


@tapped(Verb.REVIEW_TRY, leisure=True, guarded=False)
async def try_turning_point(tap: Tap, page: str, step: str) -> None:
    await _show(tap, page, step)


async def _show(tap: Tap, page: str, step: str) -> None:
    """A turning point by its number, the best move, or else the overview."""
    tables, table_id, message, reported_at = tap.bot.tables, tap.route.table_id, None, 0.0
    with readable():
        await reviews.reviewed_seat(tables, sight_of(tap), table_id)

    async def say(screen: Screen) -> None:
        """It opens beside whatever led here, and then stays in that message."""
        nonlocal message
        if page:
            await tap.reply(screen)
        elif isinstance(message, discord.Message):
            view, files = await tap.compose(screen)
            await answering(partial(message.edit, view=view, attachments=files))
        else:
            message = await tap.add(screen)

    async def report(leads: list[float], done: int) -> None:
        """The chart comes at once, and its turning points when they are known."""
        nonlocal reported_at
        if time.monotonic() - reported_at > _BETWEEN_REPORTS:
            text = _("Going over your moves: {done} of {all}…", done=done, all=len(study.decisions))
            await say(_overview(study, Review(leads, [], None), [text]))
            reported_at = time.monotonic()

    if review := await reviews.kept(tables, table_id, tap.user.id):
        study = await _study(tap)
    else:
        tap.bot.limits.spend(tap.user.id, REVIEWS)
        if tap.bot.reviews.is_full:
            text = _(
                "Other reviews come first. Yours will appear here, and **Review** shows it too "
                "once it is ready."
            )
            await say(Screen(f"🔍 {text}"))
        # One at a time, so that the first to ask does not wait for the last.
        async with tap.bot.reviews.turn(tap.interaction.guild_id, tap.user.id):
            study = await _study(tap)
            review = await reviews.work_out(tables, tap.bot.computers, study, report)
    if page in _pages(review):
        await say(await _finding(tap, study, review, page, step))
    else:
        await say(_overview(study, review, _summary(study, review)))


@tapped(Verb.TRY_AGAIN, leisure=True, guarded=False)
async def try_again(tap: Tap, index: Number) -> None:
    study = await _study(tap)
    if index >= len(study.decisions):
        raise UnknownControl
    loaded = await reviews.try_again(
        tap.bot.tables, venue_of(tap.interaction), tap.user, study, study.decisions[index]
    )
    table = await tap.at(loaded.table.id).show()
    text = _("Here it is again, against computers. What you could not see is dealt afresh.")
    await tap.note(Screen(text, controls=[[Button(_("Go to the board"), Link(link_to(table)))]]))


async def _study(tap: Tap) -> Study:
    with readable():
        return await reviews.study(tap.bot.tables, sight_of(tap), tap.route.table_id)


def _pages(review: Review) -> dict[str, Finding]:
    pages = {str(number): point for number, point in enumerate(review.turning_points, 1)}
    return pages | ({_BEST: review.best} if review.best else {})


def _title(page: str) -> str:
    if page == _OVERVIEW:
        return _("Overview")
    return _("Best move") if page == _BEST else _("Turning point {number}", number=page)


def _buttons(study: Study, pages: Iterable[str]) -> list[Button]:
    return [Button(_title(page), Verb.REVIEW(page, table=study.loaded.table.id)) for page in pages]


def _overview(study: Study, review: Review, lines: Iterable[str]) -> Screen:
    head = [f"### 🔍 {literal(caption(study.loaded.table))}", result_line(study.loaded)]
    buttons = _buttons(study, _pages(review))
    return Screen("\n".join([*head, *lines]), _chart(study, review), [buttons])


def _summary(study: Study, review: Review) -> Iterator[str]:
    for number, point in enumerate(review.turning_points, 1):
        yield f"`{number}` {_moment(study, point)} {_cost(study, point)}"
    if not review.turning_points:
        yield _(
            "Nothing stands out: the computer finds no move that was clearly better than yours."
        )
    if review.best:
        yield f"`!` {_moment(study, review.best)} " + _("That was your best move.")
    yield "-# " + _("Each move is judged only by what you could know then.")


def _chart(study: Study, review: Review) -> Picture | None:
    if not review.leads:
        return None
    slips = [point.decision for point in review.turning_points]
    best, critic = review.best.decision if review.best else None, study.loaded.game.critic
    if critic and critic.unit == "moves":
        title = _("Moves to spare, from first to last")
    else:
        title = _("Your lead in points, from first move to last")
    leads = "; ".join(decimal(lead, "0") for lead in review.leads)
    return Picture(partial(course, title, review.leads, slips, best), f"{title}\n{leads}")


async def _finding(tap: Tap, study: Study, review: Review, page: str, step: str) -> Screen:
    """A turning point is first a question, if the game can judge a try."""
    finding, table = _pages(review)[page], study.loaded.table
    is_question = page != _BEST and study.loaded.game.critic is not None
    route = Verb.TRY_AGAIN(finding.decision, table=table.id)
    again = [Button(_("Play on from here"), route, emoji="🔁")] if is_question else []
    exercise = _exercise(study, finding, page)
    beside = [*again, *_buttons(study, [_OVERVIEW])]
    screen, answer = await follow(tap, exercise, step if is_question else SHOW, beside)
    if answer is None:
        return screen
    others = [other for other in (_OVERVIEW, *_pages(review)) if other != page]
    return replace(screen, controls=[again, _buttons(study, others)])


def _exercise(study: Study, finding: Finding, page: str) -> Exercise:
    loaded, decision = study.loaded, study.decisions[finding.decision]
    entry, state = study.before(decision)
    yours, heading = _("**Your move:**"), f"### {_title(page)}\n{_moment(study, finding)}"
    exercise = Exercise(
        face=FACES[loaded.table.game],
        state=state,
        seat=study.seat,
        names=names_for(loaded.table, entry),
        best=tuple(loaded.moves(finding.preferred)),
        foil=decision.moves,
        route=partial(Verb.REVIEW_TRY, page, table=loaded.table.id),
        heading=f"{heading} {_cost(study, finding)}" if finding.gave_up else heading,
        task="",
        foil_label=yours,
        best_label=_("**Better:**"),
        loss=finding.worth,
        worded=loaded.is_worded(study.user_id),
    )
    if page == _BEST:
        lesser, label = tuple(loaded.moves(finding.lesser)), _("**Not as good:**")
        return replace(
            exercise, best=decision.moves, best_label=yours, foil=lesser, foil_label=label
        )
    played = labelled(exercise, Line(decision.moves), f"❌ {yours}")
    return replace(exercise, task=f"{played}\n" + _("**Can you find a better one?**"))


def _moment(study: Study, finding: Finding) -> str:
    return _("Your move {number} of {all}.", number=finding.decision + 1, all=len(study.decisions))


def _cost(study: Study, finding: Finding) -> str:
    if finding.gave_up:
        return _("It brought on the end of the game when you stood to lose.")
    if not finding.worth:
        return ""
    worth = amount(study.loaded.game, finding.worth)
    return _("The computer's choice was about {worth} better.", worth=worth)
