"""A turn made privately with a game's own controls, in a position that is at no table.

Nothing is stored. A control carries the path of choices that leads to it, and each tap follows
that path from the start, so it works after a restart and can make only moves that were offered.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from cogs.discord_io.verbs import UnknownControl
from cogs.kit.alt_text import naming
from cogs.kit.face import AnyFace, Reader
from cogs.kit.screen import TURN, Button, Choice, Control, Menu, Open, Pick, Play, Route, Screen
from cogs.widgets.paging import Page, paged
from locales import _
from rules.contract import Refusal
from rules.review import in_mid_turn

_DESCRIBE_ROOM = 1800


@dataclass(frozen=True)
class Attempt:
    face: AnyFace
    state: Any
    reader: Reader[Any]
    moves: tuple[Any, ...] = ()
    """Those made so far. `state` and `reader` follow them."""
    panel: str = TURN
    path: tuple[int, ...] = ()
    side_panels: bool = True
    """Whether it offers those of the game's panels that only show something."""

    @property
    def is_whole(self) -> bool:
        assert self.reader.seat is not None
        return bool(self.moves) and not in_mid_turn(self.face.game, self.state, self.reader.seat)

    @property
    def written(self) -> str:
        """Its path, as a control carries it."""
        return _written(self.path)

    def path_for(self, does: Play) -> str | None:
        """The path that a control which does this would carry, if one is on offer."""
        offered = [each.moves if isinstance(each, Play) else None for each in self._actions]
        return _written((*self.path, offered.index(does.moves))) if does.moves in offered else None

    def along(self, written: str) -> "Attempt":
        """Where a path leads. Going back shortens it, so that it always fits a control."""
        passed = [self]
        for step in written.split(".") if written else ():
            actions = {str(index): does for index, does in enumerate(passed[-1]._actions)}
            if step not in actions:
                raise UnknownControl
            after = replace(passed[-1]._after(actions[step]), path=(*passed[-1].path, int(step)))
            same = next((n for n, earlier in enumerate(passed) if earlier._is_at(after)), None)
            passed = [*passed, after] if same is None else passed[: same + 1]
        return passed[-1]

    def screen(self, route: Callable[[str], Route]) -> Screen:
        """The panel, with a picture always. `route` makes a control's route from a path."""
        routes = {
            does: route(_written((*self.path, index))) for index, does in enumerate(self._actions)
        }
        controls = [*filter(None, (_rerouted(c, routes) for c in self._panel.controls))]
        if self.panel != TURN or (self.moves and not self.reader.draft):
            controls.append([Button(_("Back"), route(_written(self.path[:-1])), emoji="↩️")])
        with naming(self.reader.names):
            picture = self._panel.picture or self.face.picture(
                self.face.game.view(self.state, None)
            )
        return Screen(self._panel.text, picture, controls)

    def describe_button(self, route: Callable[[str], Route]) -> Button:
        """It carries the path, a bar and a page's number, for `described`."""
        return Button(_("Describe"), route(f"{self.written}|0"), emoji="🗣️")

    def described(self, route: Callable[[str], Route], number: int) -> Screen:
        lines = self.face.describe(self.reader).splitlines()
        page = Page.among(pages := paged(lines, len(lines), _DESCRIBE_ROOM, len), number)
        arrows = page.arrows(lambda n: route(f"{self.written}|{n}"), ends=False)
        back = Button(_("Back to the controls"), route(self.written), emoji="↩️")
        return Screen("\n".join(pages[page.number]), controls=[arrows, [back]])

    @cached_property
    def _panel(self) -> Screen:
        with naming(self.reader.names):
            return self.face.panel(self.reader, self.panel)

    @cached_property
    def _actions(self) -> list[Play | Pick | Open]:
        """In an order that is the same in every language and layout."""
        if self.is_whole:
            return []
        offered = [item.does for control in self._panel.controls for item in _items(control)]
        kept = [
            does
            for does in offered
            if isinstance(does, Play | Pick) or (isinstance(does, Open) and self._only_shows(does))
        ]
        return sorted(kept, key=repr)

    def _only_shows(self, does: Open) -> bool:
        """A panel with controls of its own, such as standing orders, needs a table."""
        try:
            return self.side_panels and not self.face.panel(self.reader, does.panel).controls
        except Refusal:
            return False

    def _after(self, does: Play | Pick | Open) -> "Attempt":
        if isinstance(does, Open):
            return replace(self, panel=does.panel)
        picked = self.face.pick(self.reader, does.step) if isinstance(does, Pick) else does
        if not isinstance(picked, Play):
            return replace(self, reader=replace(self.reader, draft=picked))
        game, state, seat = self.face.game, self.state, self.reader.seat
        assert seat is not None
        for move in picked.moves:
            state = game.play(state, seat, move).state
        reader = replace(self.reader, view=game.view(state, seat), draft=())
        return replace(self, state=state, reader=reader, moves=(*self.moves, *picked.moves))

    def _is_at(self, other: "Attempt") -> bool:
        own = self.moves, self.reader.draft, self.panel
        return own == (other.moves, other.reader.draft, other.panel)


def _written(path: Sequence[int]) -> str:
    return ".".join(map(str, path))


def _items(control: Control) -> Sequence[Button | Choice]:
    return control.choices if isinstance(control, Menu) else control


def _rerouted(control: Control, routes: dict[Any, Route]) -> Control | None:
    """Without whatever has no route."""
    if isinstance(control, Menu):
        choices = [replace(c, does=routes[c.does]) for c in control.choices if c.does in routes]
        return replace(control, choices=choices) if choices else None
    return [
        replace(button, does=routes[button.does]) for button in control if button.does in routes
    ]
