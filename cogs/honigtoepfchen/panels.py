"""The four bees' buttons, and the panel for those who play without the picture."""

from collections.abc import Callable, Sequence

from cogs.honigtoepfchen import describing, words
from cogs.kit.screen import Button, Control, Play, Screen
from cogs.kit.text import Names
from render.honigtoepfchen.labels import LOOKS
from rules.honigtoepfchen.components import BEES, Bee
from rules.honigtoepfchen.model import Fly, Meadow, View


def controls(view: View, names: Names) -> Sequence[Control]:
    return _bee_buttons(view, words.flight_label)


def _bee_buttons(view: View, label: Callable[[Meadow, Bee, int], str]) -> Sequence[Control]:
    """The buttons are grey, since a bee's sign would be lost on a button of its own colour."""
    if view.roll is None:
        return ()
    buttons = [
        Button(label(view.meadow, bee, view.roll), Play((Fly(bee),)), emoji=LOOKS[bee].emoji)
        for bee in BEES
    ]
    # Two to a row, so that a phone shows the labels whole.
    return buttons[:2], buttons[2:]


def worded_turn(view: View, names: Names) -> Screen:
    lines = [words.prompt(view, names), *describing.flights(view)]
    return Screen("\n".join(lines), controls=_bee_buttons(view, words.worded_label))
