"""The Replay button: a finished game's pictures, as a spectator saw them."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import islice
from math import ceil

from bot.tables.sitting import Sitting
from bot.tables.undo import History, replay
from cogs.club.paging import arrows, page_asked
from cogs.club.story import Turn, begun_game, present, readable, turns
from cogs.common.board import result_line, roll_call
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Menu, Route, Screen
from cogs.kit.tables import FACES, caption
from cogs.kit.tap import Tap, tapped
from cogs.kit.text import literal, quoted
from rules.contract import IllegalMove, Refusal


@tapped("replay")
async def show_replay(tap: Tap) -> None:
    with readable():
        sitting = await begun_game(tap)
        if sitting.table.is_open:
            raise Refusal("A game can be replayed once it is over. Until then, it has its log.")
        async with tap.bot.store.reading() as db:
            history = await tap.bot.tables.history(db, sitting)
        screen = await asyncio.to_thread(replay_screen, sitting, history, page_asked(tap))
    await present(tap, screen)


def replay_screen(sitting: Sitting, history: History, number: int) -> Screen:
    table, face = sitting.table, FACES[sitting.table.game]
    if history.rules_version != sitting.game.version:
        return _outdated(table.id)
    story = turns(sitting, history.entries)
    last = len(story) - 1
    number = min(number, last)
    turn = story[number]
    entry = history.entries[-1] if number == last else turn.entry
    try:
        state = next(islice(replay(sitting, history), entry.number, None))
    except IllegalMove:
        return _outdated(table.id)
    view = sitting.game.view(state, None)

    lines = [f"-# {literal(caption(table))}"]
    lines.append(f"**Turn {number}** of {last}" if number else "**Set-up**")
    lines.append(quoted(turn.told.splitlines()))
    if number == last:
        lines.append(result_line(sitting))
    if sitting.game.outcome(state):
        lines.append(face.ending(view, turn.names))
    else:
        lines += roll_call(turn.names, [face.standing(view, s) for s in range(len(table.players))])
    buttons = arrows(number, last, partial(Route, "replay", table.id))
    return Screen("\n".join(lines), face.picture(view), [buttons, *_menus(table.id, story, number)])


def _menus(table_id: int, story: Sequence[Turn], current: int) -> Iterator[Menu]:
    """A long game gets two, a coarse and a fine one, which reach any turn in two picks."""

    def choice(number: int) -> Choice:
        entry, names, _ = story[number]
        mover = None if entry.seat is None else names.plain(entry.seat)
        return Choice(_label(number), Route("replay", table_id, str(number)), mover)

    numbers = range(len(story))
    if len(story) > MOST_CHOICES:
        stride = ceil(len(story) / (MOST_CHOICES - 1))
        yield Menu(
            "Skip through the game…",
            [choice(n) for n in (*numbers[:-1:stride], numbers[-1])],
        )
    first = max(0, min(current - MOST_CHOICES // 2, len(story) - MOST_CHOICES))
    yield Menu(
        "Go to a nearby turn…" if len(story) > MOST_CHOICES else "Go to a turn…",
        [choice(n) for n in numbers[first : first + MOST_CHOICES]],
    )


def _label(number: int) -> str:
    return f"Turn {number}" if number else "Set-up"


def _outdated(table_id: int) -> Screen:
    return Screen(
        "The rules have been corrected since this game was played, so its pictures cannot be "
        "rebuilt. Its result stands, and its log still tells the whole story.",
        controls=[[Button("Log", Route("log", table_id, "0"), emoji="📜")]],
    )
