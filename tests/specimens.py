"""Positions and pictures of every kind, for the tests, the gallery and the benchmarks."""

import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from functools import cache
from random import Random
from typing import Any
from unittest.mock import patch

from cogs.games import load_games
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import TURN, Control, Menu, Open, Pick, Picture, Play, Screen
from cogs.kit.text import Names
from cogs.wording.advice import hint_text
from cogs.wording.tables import FACES
from locales import ENGLISH
from rules.contract import Level, Outcome, Refusal
from rules.playout import playout
from rules.reasons import advice, line_of

NAMES = Names(["One", "Two", "Three", "Four", "Five", "Six"])
CROWDED = {"honk": 0.25, "honigtoepfchen": 0.6}
"""How far into a game its board is fullest, where that is not near the end."""


def face_of(key: str) -> AnyFace:
    load_games()
    return FACES[key]


def seats_near(key: str, wanted: int) -> int:
    """The size of table that a game allows by default, and that is nearest to the one wanted."""
    face = face_of(key)
    return min(face.game.seats_for(face.new_options()), key=lambda seats: abs(seats - wanted))


def each_option(face: AnyFace) -> list[Any]:
    """The default, and each value of each option beside the others' defaults."""
    chosen = (face.new_options(**{o.field: v}) for o in face.options for v in o.values.values())
    return list(dict.fromkeys([face.new_options(), *chosen]))


@cache
def states(face: AnyFace, seats: int, seed: int = 1, options: Any = None) -> list[Any]:
    """Every position of a game between normal computers."""
    opening = face.game.setup(seats, options or face.new_options(), f"gallery {seed}").state
    steps = playout(face.game, opening, ["normal"] * seats, Random(seed))
    return [opening, *(step.played.state for step in steps)]


def crowded(face: AnyFace, game: Sequence[Any]) -> int:
    return int(len(game) * CROWDED.get(face.game.key, 0.88))


def in_true_colour(key: str) -> AbstractContextManager[object]:
    """Within it, a game's pictures are composed as if it had no palette."""
    return patch(f"render.{key}.IN_PALETTE", False, create=True)


def board_of(face: AnyFace, state: Any) -> Picture:
    """As a table shows it when nobody has resigned."""
    view, outcome = face.game.view(state, None), face.game.outcome(state)
    return face.final_picture(view, outcome) if outcome else face.picture(view)


def pictures(face: AnyFace) -> Iterator[tuple[str, Picture]]:
    counts = face.game.seat_counts
    small, large = states(face, counts[0]), states(face, counts[-1])
    yield "cover", face.cover()
    for name, state in (("early", small[:5][-1]), ("crowded", large[crowded(face, large)])):
        yield name, board_of(face, state)
    yield "final", board_of(face, large[-1])
    # As when all but the last seat have resigned.
    stopped, last = face.game.view(large[len(large) // 2], None), counts[-1] - 1
    yield "stopped", face.final_picture(stopped, Outcome.ranked([0] * last + [1]))
    if marked := _marked(face, large[crowded(face, large) :]):
        yield "marked", marked
    screens = {f"rules-{number}": page for number, page in enumerate(face.rules(), 1)}
    for state in large[len(large) // 2 :]:
        screens = dict(_panels(face, state)) | screens
    yield from ((name, s.picture) for name, s in sorted(screens.items()) if s.picture)


def reader_of(view: Any, languages: Sequence[str] = ()) -> Reader[Any]:
    return Reader(view, view.seat, NAMES, languages=(ENGLISH, *languages))


def hint_for(key: str, view: Any, moves: Sequence[Any]) -> str:
    """The whole hint, with its reasons, were these the computer's moves."""
    face = face_of(key)
    return hint_text(face, reader_of(view), advice(face.game, view, moves))


def actions(controls: Sequence[Control]) -> list[object]:
    return [
        c.does for group in controls for c in (group.choices if isinstance(group, Menu) else group)
    ]


def _panels(face: AnyFace, state: Any) -> Iterator[tuple[str, Screen]]:
    """The panels that the board opens, and each step of a turn, for a seat that is waited for."""
    for seat in face.game.to_act(state)[:1]:
        reader = Reader(face.game.view(state, seat), seat, NAMES)
        for action in actions(face.controls(face.game.view(state, None), NAMES)):
            if isinstance(action, Open) and action.panel != TURN:
                try:
                    yield f"panel-{action.panel}", face.panel(reader, action.panel)
                except Refusal:
                    continue
        yield from _turn_panels(face, reader, set())


def _turn_panels(face: AnyFace, reader: Reader[Any], met: set[str]) -> Iterator[tuple[str, Screen]]:
    """Each kind of panel that a turn leads to, once. A kind is a heading without its numbers."""
    screen = face.panel(reader, TURN)
    kind = "-".join(re.findall(r"[a-z]+", screen.text.partition("\n")[0].lower())[:4])
    if kind in met:
        return
    met.add(kind)
    yield f"turn-{kind}", screen
    # The two ends of each row or menu are enough to find where it leads.
    for row in (actions([group]) for group in screen.controls):
        for action in row[:1] + row[1:][-1:]:
            draft = face.pick(reader, action.step) if isinstance(action, Pick) else ()
            if not isinstance(draft, Play) and draft != reader.draft:
                yield from _turn_panels(face, replace(reader, draft=draft), met)


def _marked(face: AnyFace, game: Sequence[Any]) -> Picture | None:
    """The first of these positions in which the easy and the normal computer differ."""
    rng = Random(1)
    for state in game[:-1]:
        view = face.game.view(state, face.game.to_act(state)[0])
        easy, normal = (face.game.think(view, level, rng) for level in (Level.EASY, Level.NORMAL))
        if easy != normal:
            lines = (line_of(face.game, view, turn) for turn in (easy, normal))
            return face.marked(reader_of(view), *lines)
    return None
