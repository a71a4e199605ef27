"""Turns a Screen into what discord.py sends: words, then the picture, then the controls.

A public message is plain, since only `content` reaches a lock screen. A private one is in
Components V2, which has room for more.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import lru_cache
from io import BytesIO
from math import ceil
from types import SimpleNamespace
from typing import Any, NamedTuple, TypeAlias, cast

import discord
from discord import ui
from discord.components import _component_factory

from cogs.kit import easel, ids
from cogs.kit.ids import Stamp
from cogs.kit.screen import Button, Choice, Control, Link, Menu, Picture, Route, Screen
from cogs.kit.text import shorten

_Component: TypeAlias = dict[str, Any]

_ACTION_ROW, _BUTTON, _MENU, _PEOPLE = 1, 2, 3, 5
_SECTION, _TEXT, _THUMBNAIL, _GALLERY, _FILE = 9, 10, 11, 12, 13
_STYLES = {style.name: style.value for style in discord.ButtonStyle}
_FILE_NAME = "picture.png"
_ROW = 5
MOST_ROWS = 5
MOST_CONTENT = 2000
"""Discord's limits for a plain message."""
MOST_TEXT = 4000
"""And for one in Components V2."""


class Message(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]


class _Written(ui.LayoutView):
    """Components as Discord takes them, since discord.py's objects for them are slow to make.

    One router answers every tap, and discord.py keeps no view that has finished.
    """

    timeout = None

    def __init__(self, components: list[_Component]) -> None:
        self._components = components

    def to_components(self) -> list[_Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return any(component["type"] != _ACTION_ROW for component in self._components)

    def is_finished(self) -> bool:
        return True

    def is_dispatchable(self) -> bool:
        return False


class _File(discord.File):
    def close(self) -> None:
        """discord.py's own ties the buffer to itself, so pictures pile up until a collection."""


async def compose(screen: Screen, stamp: Stamp) -> Message:
    """`private`, for a program that has no easel and may look into the view."""
    return Message(layout(screen, stamp), (await private(screen, stamp, easel.paint)).files)


def layout(screen: Screen, stamp: Stamp) -> ui.LayoutView:
    """In discord.py's own objects, which check Discord's limits."""
    parts = [_component_factory(cast(Any, part)) for part in _parts(screen, stamp)]
    view = ui.LayoutView.from_message(cast(Any, SimpleNamespace(components=parts)), timeout=None)
    view.stop()
    return view


async def private(
    screen: Screen, stamp: Stamp, paint: Callable[[Picture], Awaitable[bytes]]
) -> Message:
    pictures = {_FILE_NAME: screen.picture} if screen.picture else {}
    pictures |= {_card_file(n): card.picture for n, card in enumerate(screen.cards) if card.picture}
    files: list[discord.File] = [_File(BytesIO(await paint(p)), n) for n, p in pictures.items()]
    if download := screen.download:
        files.append(_File(BytesIO(download.data), download.name))
    return Message(_Written([*_parts(screen, stamp)]), files)


class Plain(NamedTuple):
    content: str
    view: Any
    """Rows only, so discord.py takes it wherever it takes a `ui.View`."""
    files: list[discord.File]


def plain(screen: Screen, stamp: Stamp, png: bytes | None = None) -> Plain:
    """`png` is the screen's picture, if that could be drawn."""
    files: list[discord.File] = []
    if screen.picture and png:
        alt = shorten(screen.picture.alt, 1024)
        name = "picture.gif" if png.startswith(b"GIF") else _FILE_NAME
        files.append(_File(BytesIO(png), name, description=alt))
    return Plain(shorten(screen.text, MOST_CONTENT), _Written([*_rows(screen, stamp)]), files)


def in_words(screen: Screen, note: str, room: int) -> Screen:
    """For when Discord refuses its pictures: their alt text takes their place, as room allows."""
    lines, cards = [screen.text], [replace(card, picture=None) for card in screen.cards]
    if screen.picture and (left := room - len(screen.text) - 1) > 0:
        lines.append(shorten(f"-# {note}\n{screen.picture.alt}", left))
    return replace(screen, text="\n".join(lines), picture=None, cards=cards)


def rows_in(controls: Iterable[Control]) -> int:
    return sum(1 if isinstance(c, Menu) else ceil(len(c) / _ROW) for c in controls)


def _parts(screen: Screen, stamp: Stamp) -> Iterator[_Component]:
    yield _text(shorten(screen.text, MOST_TEXT))
    if screen.picture:
        yield {"type": _GALLERY, "items": [_media(screen.picture, _FILE_NAME)]}
    if screen.download:
        yield {"type": _FILE, "file": {"url": f"attachment://{screen.download.name}"}}
    for number, card in enumerate(screen.cards):
        if card.picture:
            small = {"type": _THUMBNAIL, **_media(card.picture, _card_file(number))}
            yield {"type": _SECTION, "components": [_text(card.text)], "accessory": small}
        else:
            yield _text(card.text)
        yield _row([_button(button, stamp) for button in card.buttons])
    yield from _rows(screen, stamp)


def _rows(screen: Screen, stamp: Stamp) -> Iterator[_Component]:
    for index, control in enumerate(screen.controls):
        if isinstance(control, Menu):
            does = Route("menu", stamp.table_id, str(index), stamp.decision)
            options = [_option(choice, stamp) for choice in control.choices]
            yield _row([_menu(_MENU, does, control.prompt, 1) | {"options": options}])
        else:
            for first in range(0, len(control), _ROW):
                yield _row([_button(b, stamp) for b in control[first : first + _ROW]])
    if menu := screen.people:
        yield _row([_menu(_PEOPLE, menu.does, menu.prompt, menu.most)])


def _card_file(number: int) -> str:
    return f"card{number}.png"


def _text(text: str) -> _Component:
    return {"type": _TEXT, "content": text}


def _media(picture: Picture, name: str) -> _Component:
    media: _Component = {"media": {"url": f"attachment://{name}"}}
    return media | {"description": shorten(picture.alt, 1024)} if picture.alt else media


def _row(controls: list[_Component]) -> _Component:
    return {"type": _ACTION_ROW, "components": controls}


def _menu(kind: int, does: Route, prompt: str, most: int) -> _Component:
    menu = {"type": kind, "custom_id": ids.write(does), "placeholder": shorten(prompt, 150)}
    return menu | {"min_values": 1, "max_values": most}


def _option(choice: Choice, stamp: Stamp) -> _Component:
    option = _labelled(shorten(choice.label, 100), choice.emoji)
    option["value"] = stamp.id_for(choice.does)
    if choice.description:
        option["description"] = shorten(choice.description, 100)
    return option


def _button(button: Button, stamp: Stamp) -> _Component:
    face = _labelled(shorten(button.label, 80), button.emoji)
    if isinstance(button.does, Link):
        return {"type": _BUTTON, "style": _STYLES["link"], "url": button.does.url, **face}
    face.update(type=_BUTTON, style=_STYLES[button.style], disabled=button.disabled)
    face["custom_id"] = stamp.id_for(button.does)
    return face


def _labelled(label: str, emoji: str | None) -> _Component:
    words = {"label": label} if label else {}
    return {**words, "emoji": _emoji(emoji)} if emoji else words


@lru_cache(maxsize=256)
def _emoji(text: str) -> object:
    return discord.PartialEmoji.from_str(text).to_dict()
