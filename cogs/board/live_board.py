"""The live board's message: its words, picture and controls, fitted to a phone's screen."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from msgspec import structs

from bot.delivery.contents import BoardFacts
from bot.records.table import Status, Table
from bot.tables.loaded import GameOver
from cogs.board import height
from cogs.board.controls import board_layouts
from cogs.board.fitting import Rank, Space, fitting, up_to, written
from cogs.board.words import board_lines, readers_of
from cogs.discord_io.message import MOST_CONTENT, MOST_TEXT
from cogs.kit.screen import Button, Control, Link, Picture, Screen
from cogs.kit.text import shorten
from cogs.wording.results import result_line
from cogs.wording.tables import (
    link_to,
    picture_of,
)
from locales import _

_WHOLE_NAME = 32
_SHORTER_NAMES = (16, 8)
"""Names are cut shorter where a board does not fit. A mark takes two characters to escape."""


def board_screen(facts: BoardFacts, above: str = "") -> Screen:
    """`above` are the lines that come first, such as pings."""
    loaded, picture = facts.loaded, picture_of(facts.loaded)
    return fitted(facts, above, picture, board_layouts(loaded, picture))


def fitted(
    facts: BoardFacts, above: str, picture: Picture, layouts: Iterable[Sequence[Control]]
) -> Screen:
    """The board's words and picture, cut to fit a phone's screen.

    The first of the `layouts` is for when nothing need be cut. The others, from the fullest to the
    most compact, must have `recap_button`.
    """
    layouts = iter(layouts)
    px = height.SCREEN - height.of_text(_as_seen(above, facts.loaded.table))
    px -= height.of_picture(picture)
    space = Space(px, MOST_CONTENT - len(above))
    lines, controls = board_lines(_with_names_cut(facts, _WHOLE_NAME)), next(layouts)
    if space.above(controls).holds(text := written(lines)):
        return Screen(above + text, picture, controls)
    for length in _SHORTER_NAMES:
        lines = board_lines(facts := _with_names_cut(facts, length), brief=True)
        if len(written(lines, up_to(Rank.ALWAYS, lines))) <= space.characters:
            break
    # What happened to several readers may be a whole round's news, which is not worth a tap.
    needed = Rank.PERSONAL if len(readers_of(facts.loaded)) == 1 else Rank.ALWAYS
    for controls in layouts:
        if space.above(controls).holds(written(lines, up_to(needed, lines))):
            break
    space = space.above(controls)
    if not (facts.loaded.table.is_open or fitting(lines, space) >= up_to(Rank.WHO_IS_WHO, lines)):
        lines = board_lines(facts, with_scores=False)
    return Screen(above + written(lines, fitting(lines, space)), picture, controls)


def whole_text(facts: BoardFacts) -> str:
    """All that the board would say on a screen of any height."""
    lines = board_lines(facts)
    return written(lines, fitting(lines, Space(inf, MOST_TEXT)))


def game_over_screen(over: GameOver, user_id: int, channel_id: int | None) -> Screen:
    """A control's id may name any table, so only its players and onlookers are told more."""
    table = over.loaded.table
    played = table.has_played(user_id)
    if not table.entries or not (played or channel_id == table.messages.place_id):
        return Screen(_(over.phrase))
    text = result_line(over.loaded)
    if table.status is Status.FINISHED:  # The other endings say so themselves.
        text = f"{_(over.phrase)} {text}"
    return Screen(text, controls=[[Button(_("Final board"), Link(link_to(table)))]])


def _as_seen(text: str, table: Table) -> str:
    """With the players' mentions as Discord shows them, for measuring."""
    for seat, user_id in table.people.items():
        text = text.replace(f"<@{user_id}>", f"@{table.players[seat].name}")
    return text


def _with_names_cut(facts: BoardFacts, length: int) -> BoardFacts:
    def cut(named: Iterable[Any]) -> list[Any]:
        return [structs.replace(each, name=shorten(each.name, length)) for each in named]

    table = facts.loaded.table
    table = structs.replace(
        table, players=cut(table.players), leavers=cut(table.leavers), spells=cut(table.spells)
    )
    return BoardFacts(replace(facts.loaded, table=table), facts.entries, cut(facts.results))
