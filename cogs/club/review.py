"""Review: how a finished game went for one of its players, and where it turned."""

import time
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

import discord

from bot.club import reviews
from bot.club.reviews import Finding, Review, Study
from cogs.board.live_board import result_line
from cogs.club.story import readable
from cogs.discord_io.faults import answering
from cogs.discord_io.limits import REVIEWS
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, UnknownControl, Verb
from cogs.discord_io.viewer import sight_of
from cogs.kit.alt_text import naming
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Button, Link, Picture, Screen
from cogs.kit.text import literal, quoted
from cogs.lobby.opening import venue_of
from cogs.wording.tables import FACES, caption, link_to, names_for
from locales import _, decimal, ngettext
from render.kit.charts import course

_BETWEEN_REPORTS = 2
_BEST = "best"


@tapped(Verb.REVIEW, leisure=True, guarded=False)
async def show_review(tap: Tap, page: str = "") -> None:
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

    async def report(done: int) -> None:
        nonlocal reported_at
        if time.monotonic() - reported_at > _BETWEEN_REPORTS:
            text = _("Going over your moves: {done} of {all}…", done=done, all=len(study.decisions))
            await say(Screen(f"🔍 {text}"))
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
    await say(review_screen(study, review, page))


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


def review_screen(study: Study, review: Review, page: str) -> Screen:
    """A turning point by its number, the best move, or else the overview."""
    table = study.loaded.table
    pages = {str(number): point for number, point in enumerate(review.turning_points, 1)}
    pages |= {_BEST: review.best} if review.best else {}
    labels = {key: _("Turning point {number}", number=key) for key in pages}
    labels = {"0": _("Overview"), **labels} | ({_BEST: _("Best move")} if review.best else {})
    page = page if page in pages else "0"
    buttons = [
        Button(label, Verb.REVIEW(key, table=table.id))
        for key, label in labels.items()
        if key != page
    ]
    if page == "0":
        text = "\n".join(
            [
                f"### 🔍 {literal(caption(table))}",
                result_line(study.loaded),
                *_overview(study, review),
            ]
        )
        return Screen(text, _chart(study, review), [buttons])
    finding = pages[page]
    screen, again = _finding(study, finding, labels[page]), []
    if page != _BEST and study.loaded.game.critic:
        route = Verb.TRY_AGAIN(finding.decision, table=table.id)
        again = [Button(_("Try it again"), route, "primary", "🔁")]
    return replace(screen, controls=[again, buttons])


async def _study(tap: Tap) -> Study:
    with readable():
        return await reviews.study(tap.bot.tables, sight_of(tap), tap.route.table_id)


def _overview(study: Study, review: Review) -> Iterator[str]:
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


def _finding(study: Study, finding: Finding, heading: str) -> Screen:
    loaded, decision = study.loaded, study.decisions[finding.decision]
    face, (entry, state) = FACES[loaded.table.game], study.before(decision)
    reader = Reader(decision.view, study.seat, names_for(loaded.table, entry))
    lines = [f"### {heading}", _moment(study, finding)]
    lines.append(quoted(_played(study, reader, state, decision.moves)))
    if preferred := loaded.moves(finding.preferred):
        lines += [
            _("**The computer prefers:**"),
            face.hint(reader, preferred),
            _cost(study, finding),
        ]
    else:
        worth = _worth(study, finding)
        lines.append(_("That was about {worth} better than a middling move.", worth=worth))
    with naming(reader.names):
        picture = face.panel(reader, TURN).picture or face.picture(loaded.game.view(state, None))
    return Screen("\n".join(filter(None, lines)), picture)


def _played(study: Study, reader: Reader[Any], state: Any, moves: tuple[Any, ...]) -> list[str]:
    face = FACES[study.loaded.table.game]
    if recalled := face.recall(reader, moves):
        return recalled.splitlines()
    told = []
    for move in moves:
        played = face.game.play(state, study.seat, move)
        state = played.state
        told += [face.tell(event, reader.names) for event in played.events]
    return [line for text in told for line in text.splitlines()]


def _moment(study: Study, finding: Finding) -> str:
    return _("Your move {number} of {all}.", number=finding.decision + 1, all=len(study.decisions))


def _cost(study: Study, finding: Finding) -> str:
    if not finding.worth:
        return ""
    return _("The computer's choice was about {worth} better.", worth=_worth(study, finding))


def _worth(study: Study, finding: Finding) -> str:
    critic, count = study.loaded.game.critic, max(1, round(finding.worth))
    if critic and critic.unit == "moves":
        return ngettext("{count} move", "{count} moves", count)
    return ngettext("{count} point", "{count} points", count)
