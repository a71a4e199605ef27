"""**Plan ahead**: the usual controls, privately, on the position that a player expects."""

from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import replace
from functools import partial
from typing import Any

from bot.records.pace import Pace
from bot.tables import plan_editing, plans
from bot.tables.loaded import LoadedTable
from cogs.discord_io.ids import Stamp
from cogs.discord_io.tap import Tap, tapped, way_on
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.screen import Button, Play, Route, Screen
from cogs.kit.text import literal
from cogs.widgets.attempt import Attempt
from cogs.widgets.buttons import plan_button
from cogs.wording.tables import FACES, caption, reader_at
from locales import _
from rules.contract import Seat


@tapped(Verb.PLAN)
async def show_plan(tap: Tap) -> None:
    loaded = await tap.read()
    await _show(tap, loaded, plan_editing.planner_seat(loaded, tap.user.id))


@tapped(Verb.PLAN_TURN)
async def plan_turn(
    tap: Tap, kept: Number, mark: str, path: str, page: Number | None = None
) -> None:
    """A step towards the turn that is to follow the `kept` turns, or a page of its Describe."""
    try:
        async with _change_unseen(tap) as loaded:
            seat = plan_editing.planner_seat(loaded, tap.user.id)
            state = plan_editing.checked_position(loaded, seat, kept, tap.route.decision, mark)
            attempt = _attempt(loaded, seat, state).along(path)
            if attempt.is_whole:
                plan_editing.set_turn(loaded, seat, kept, attempt.moves)
    except plan_editing.Outdated as outdated:
        await _show(tap, loaded, seat, _(outdated.phrase))
        return
    if attempt.is_whole:
        await _show(tap, loaded, seat)
    elif page is not None:
        await _say(tap, loaded, attempt.described(partial(_route, loaded, seat, kept), page))
    else:
        await _say(tap, loaded, _screen(loaded, seat, kept, attempt))


@tapped(Verb.DROP_PLAN)
async def drop_plan(tap: Tap) -> None:
    async with _change_unseen(tap) as loaded:
        was_dropped = plan_editing.drop(loaded, tap.user.id)
    text = _("Your plan is dropped.") if was_dropped else _("You have no plan left to drop.")
    await _say(tap, loaded, Screen(text, controls=[buttons_for(loaded, tap.user.id)]))


def buttons_for(loaded: LoadedTable, user_id: int) -> list[Button]:
    """**Plan ahead**, if the person may just now."""
    return [plan_button(loaded.table.id)] if plan_editing.may_plan(loaded, user_id) else []


async def offer_after_move(tap: Tap, loaded: LoadedTable) -> bool:
    """Whether it was offered. At a live table, a note after each move would only be in the way."""
    table = loaded.table
    if table.pace is Pace.LIVE or not (buttons := buttons_for(loaded, tap.user.id)):
        return False
    screen = Screen(_("You can set your next turns now, to save waiting."), controls=[buttons])
    # It goes with the next move, unless that is a computer's, which comes at once.
    await tap.note(screen, in_place=True, decision=table.decision if table.waits else None)
    return True


def offer_instead(loaded: LoadedTable, user_id: int, move: Any | None) -> Screen:
    """For a tap that came out of turn: **Plan it**, if its move could begin a planned turn."""
    otherwise = Screen("", controls=[buttons_for(loaded, user_id)])
    if move is None or not plan_editing.may_plan(loaded, user_id):
        return otherwise
    seat, buttons = plan_editing.planner_seat(loaded, user_id), []
    has_plan = bool(plans.intents(loaded, seat))
    labels = [_("Plan it instead"), _("Plan it after that")] if has_plan else [_("Plan it")]
    for kept, label in enumerate(labels):
        if (state := plan_editing.position(loaded, seat, kept)) is None:
            continue
        attempt = _attempt(loaded, seat, state)
        if path := attempt.path_for(Play((move,))):
            buttons.append(Button(label, _route(loaded, seat, kept, path), "primary"))
            wanted = FACES[loaded.table.game].planned(attempt.reader.view, (move,))
    if not buttons:
        return otherwise
    lines = [*_plan_lines(loaded, seat), _("You can plan this move:"), f"> {wanted}"]
    return Screen("\n".join(lines), controls=[buttons])


def _change_unseen(tap: Tap) -> AbstractAsyncContextManager[LoadedTable]:
    """Not as the person's own change: their name and the time of their pings would follow that."""
    return tap.bot.tables.change(tap.route.table_id)


def _attempt(loaded: LoadedTable, seat: Seat, state: Any) -> Attempt:
    reader = reader_at(loaded, loaded.table.people[seat])
    reader = replace(reader, view=loaded.game.view(state, seat), draft=())
    return Attempt(FACES[loaded.table.game], state, reader, side_panels=False)


def _route(loaded: LoadedTable, seat: Seat, kept: int, path: str) -> Route:
    table, mark = loaded.table, plan_editing.mark(loaded, seat, kept)
    return Verb.PLAN_TURN(kept, mark, path, table=table.id, decision=table.decision)


async def _show(tap: Tap, loaded: LoadedTable, seat: Seat, preface: str = "") -> None:
    """The plan, with the controls for one more turn if there is room for it."""
    kept = len(plans.intents(loaded, seat))
    state = plan_editing.position(loaded, seat, kept)
    attempt = None if state is None else _attempt(loaded, seat, state)
    screen = _screen(loaded, seat, kept, attempt)
    await _say(tap, loaded, replace(screen, text=f"{preface}\n{screen.text}".strip()))


def _screen(loaded: LoadedTable, seat: Seat, kept: int, attempt: Attempt | None) -> Screen:
    table, has_plan = loaded.table, bool(plans.intents(loaded, seat))
    lines = [_("**Plan ahead** · {table}", table=literal(caption(table, 60)))]
    lines += _plan_lines(loaded, seat)
    if plan_editing.would_stop(loaded, seat):
        lines.append("⚠️ " + _("As things stand now, it will stop, and you will be asked."))
    else:
        small_print = _(
            "A plan is secret. It is played when your turn comes, with no ping, and stops if "
            "something that matters has changed."
        )
        lines.append(f"-# {small_print}")
    row = []
    if kept:
        row.append(Button(_("Change plan"), _route(loaded, seat, 0, ""), emoji="✏️"))
    if has_plan:
        row.append(Button(_("Drop plan"), Verb.DROP_PLAN(table=table.id), emoji="🗑️"))
    if attempt is None:
        return Screen("\n".join(lines), controls=[row])
    route = partial(_route, loaded, seat, kept)
    if attempt.reader.worded:
        row.append(attempt.describe_button(route))
    if kept:
        lines.append(_("**The turn after that**, if you like:"))
    elif has_plan:
        lines.append(_("**Your next turn**, in place of that plan:"))
    else:
        lines.append(_("**Your next turn**, as you expect it:"))
    turn = attempt.screen(route)
    return Screen("\n".join([*lines, turn.text]), turn.picture, [*turn.controls, row])


def _plan_lines(loaded: LoadedTable, seat: Seat) -> Iterator[str]:
    face = FACES[loaded.table.game]
    for number, intent in enumerate(plans.intents(loaded, seat), 1):
        if number == 1:
            yield "✅ " + _("Your plan is set:")
        # Not a Markdown list, whose last item would take in the lines below it.
        yield f"`{number}.` {face.planned(intent.expected, intent.moves)}"


async def _say(tap: Tap, loaded: LoadedTable, screen: Screen) -> None:
    onward = [way_on(None)[1]] if tap.in_queue else []
    screen = replace(screen, controls=[*screen.controls, onward])
    await tap.reply(screen, Stamp(loaded.table.id, loaded.table.decision))
