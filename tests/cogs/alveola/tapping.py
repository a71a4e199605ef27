"""Tapping through Alveola's panel, with no Discord."""

from dataclasses import replace

from cogs.alveola.face import AlveolaFace
from cogs.kit.face import Reader
from cogs.kit.screen import TURN, Menu, Play
from cogs.kit.text import Names
from tests.rules.alveola.positions import view_of

FACE = AlveolaFace()
NAMES = Names(["Ada", "Ben", "Cy", "Dee"])


def reader_of(state):
    return Reader(view_of(state), state.board.turn.seat, NAMES)


def flat(controls):
    return [c for group in controls for c in (group.choices if isinstance(group, Menu) else group)]


def panel(reader):
    return FACE.panel(reader, TURN)


def labels(reader):
    return [control.label for control in flat(panel(reader).controls)]


def picked(reader, pick):
    """The reader with one more step drafted, or the Play that the step makes."""
    result = FACE.pick(reader, pick.step)
    return result if isinstance(result, Play) else replace(reader, draft=result)


def tapped(reader, *beginnings):
    """Tap the first control whose label begins so, for each in turn."""
    for beginning in beginnings:
        controls = flat(panel(reader).controls)
        reader = picked(reader, next(c for c in controls if c.label.startswith(beginning)).does)
    return reader
