"""The Replay button: a finished game's pictures, as a spectator saw them."""

import asyncio
from collections.abc import Iterator, Sequence
from functools import partial
from math import ceil

from bot.club import lists
from bot.tables.loaded import LoadedTable
from bot.tables.undo import History
from cogs.club.story import Turn, begun_game, present, readable, turns
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Number, Verb
from cogs.kit.alt_text import naming
from cogs.kit.screen import MOST_CHOICES, Button, Choice, Menu, Screen
from cogs.kit.text import Names, literal, quoted
from cogs.widgets.paging import Page
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, caption, picture_of
from locales import _, listing


@tapped(Verb.REPLAY, leisure=True, guarded=False)
async def show_replay(tap: Tap, number: Number = 0) -> None:
    with readable():
        loaded = await begun_game(tap)
        history = await lists.history_to_replay(tap.bot.tables, loaded)
        screen = await asyncio.to_thread(replay_screen, loaded, history, number)
    await present(tap, screen)


def replay_screen(loaded: LoadedTable, history: History, number: int) -> Screen:
    table, face = loaded.table, FACES[loaded.table.game]
    if not lists.can_replay(loaded, history):
        return _outdated(table.id)
    story = turns(loaded, history.entries)
    last = len(story) - 1
    number = min(number, last)
    turn = story[number]
    entry = history.entries[-1] if number == last else turn.entry
    if (state := lists.state_after(loaded, history, entry)) is None:
        return _outdated(table.id)
    view = loaded.view(None) if number == last else loaded.game.view(state, None)

    lines = [f"-# {literal(caption(table))}"]
    lines.append(
        _("**Turn {number}** of {last}", number=number, last=last) if number else f"**{_label(0)}**"
    )
    lines.append(quoted(turn.told.splitlines()))
    if number == last:
        lines.append(result_line(loaded))
    if number == last and loaded.result.has_scores:
        lines.append(face.ending(view, turn.names))
    else:
        lines += _roll_call(turn.names, [face.standing(view, s) for s in range(len(table.players))])
    buttons = Page(number, last).arrows(partial(Verb.REPLAY, table=table.id))
    with naming(turn.names):
        picture = picture_of(loaded) if number == last else face.picture(view)
    return Screen("\n".join(lines), picture, [buttons, *_menus(table.id, story, number)])


def _menus(table_id: int, story: Sequence[Turn], current: int) -> Iterator[Menu]:
    """A long game gets two, a coarse and a fine one, which reach any turn in two picks."""

    def choice(number: int) -> Choice:
        turn = story[number]
        mover = None if turn.entry.seat is None else turn.names.plain(turn.entry.seat)
        return Choice(_label(number), Verb.REPLAY(number, table=table_id), mover)

    numbers = range(len(story))
    if len(story) > MOST_CHOICES:
        stride = ceil(len(story) / (MOST_CHOICES - 1))
        yield Menu(
            _("Skip through the game…"),
            [choice(n) for n in (*numbers[:-1:stride], numbers[-1])],
        )
    first = max(0, min(current - MOST_CHOICES // 2, len(story) - MOST_CHOICES))
    yield Menu(
        _("Go to a nearby turn…") if len(story) > MOST_CHOICES else _("Go to a turn…"),
        [choice(n) for n in numbers[first : first + MOST_CHOICES]],
    )


def _label(number: int) -> str:
    return _("Turn {number}", number=number) if number else _("Set-up")


def _outdated(table_id: int) -> Screen:
    return Screen(
        _(
            "The rules have been corrected since this game was played, so its pictures cannot be "
            "rebuilt. Its result stands, and its log still tells the whole story."
        ),
        controls=[[Button(_("Log"), Verb.LOG(0, table=table_id), emoji="📜")]],
    )


def _roll_call(names: Names, notes: Sequence[str]) -> list[str]:
    """A line for each seat and its note. Where there is nothing to note, one line does for all."""
    if not any(notes):
        return [listing(names[seat] for seat in range(len(notes)))]
    return [" · ".join(filter(None, [names[seat], note])) for seat, note in enumerate(notes)]
