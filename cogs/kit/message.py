"""Turns a Screen into what discord.py sends: words, then the picture, then the controls.

A public message is plain, since only `content` reaches a lock screen. A private one is in
Components V2, which has room for more.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from io import BytesIO
from math import ceil
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.kit import easel, ids
from cogs.kit.ids import Stamp
from cogs.kit.screen import Button, Control, Link, Menu, Picture, Route, Screen
from cogs.kit.text import shorten

_FILE_NAME = "picture.png"
_ROW = 5
MOST_ROWS = 5
MOST_CONTENT = 2000
"""Discord's limits for a plain message."""


class Message(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]


async def compose(
    screen: Screen, stamp: Stamp, paint: Callable[[Picture], Awaitable[bytes]] = easel.paint
) -> Message:
    pictures = {_FILE_NAME: screen.picture} if screen.picture else {}
    pictures |= {_card_file(number): card.picture for number, card in enumerate(screen.cards)}
    files = [discord.File(BytesIO(await paint(p)), name) for name, p in pictures.items()]
    if download := screen.download:
        files.append(discord.File(BytesIO(download.data), download.name))
    return Message(layout(screen, stamp), files)


def layout(screen: Screen, stamp: Stamp) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.TextDisplay(shorten(screen.text, 4000)))
    if screen.picture:
        alt = shorten(screen.picture.alt, 1024)
        item = discord.MediaGalleryItem(f"attachment://{_FILE_NAME}", description=alt)
        view.add_item(ui.MediaGallery(item))
    if screen.download:
        view.add_item(ui.File(f"attachment://{screen.download.name}"))
    for number, card in enumerate(screen.cards):
        alt = shorten(card.picture.alt, 1024)
        small = ui.Thumbnail[Any](f"attachment://{_card_file(number)}", description=alt)
        view.add_item(ui.Section(card.text, accessory=small))
        view.add_item(ui.ActionRow(*(_button(button, stamp) for button in card.buttons)))
    for row in _rows(screen, stamp):
        view.add_item(ui.ActionRow(*row))
    # One router answers every tap. discord.py keeps no view that has been stopped.
    view.stop()
    return view


class Plain(NamedTuple):
    content: str
    view: ui.View
    files: list[discord.File]


def plain(screen: Screen, stamp: Stamp, png: bytes | None = None) -> Plain:
    """`png` is the screen's picture, if that could be drawn."""
    view = ui.View(timeout=None)
    for number, row in enumerate(_rows(screen, stamp)):
        for item in row:
            item.row = number
            view.add_item(item)
    view.stop()
    files = []
    if screen.picture and png:
        alt = shorten(screen.picture.alt, 1024)
        name = "picture.gif" if png.startswith(b"GIF") else _FILE_NAME
        files.append(discord.File(BytesIO(png), name, description=alt))
    return Plain(shorten(screen.text, MOST_CONTENT), view, files)


def rows_in(controls: Iterable[Control]) -> int:
    return sum(1 if isinstance(c, Menu) else ceil(len(c) / _ROW) for c in controls)


def _rows(screen: Screen, stamp: Stamp) -> Iterator[list[ui.Item[Any]]]:
    for index, control in enumerate(screen.controls):
        if isinstance(control, Menu):
            yield [_select(control, stamp, index)]
        else:
            for first in range(0, len(control), _ROW):
                yield [_button(b, stamp) for b in control[first : first + _ROW]]
    if menu := screen.people:
        id_, prompt = ids.write(menu.does), shorten(menu.prompt, 150)
        yield [ui.UserSelect(custom_id=id_, placeholder=prompt, max_values=menu.most)]


def _card_file(number: int) -> str:
    return f"card{number}.png"


def _select(menu: Menu, stamp: Stamp, index: int) -> ui.Select[Any]:
    options = [
        discord.SelectOption(
            label=shorten(choice.label, 100),
            value=ids.write(stamp.route(choice.does)),
            description=choice.description and shorten(choice.description, 100),
            emoji=choice.emoji,
        )
        for choice in menu.choices
    ]
    custom_id = ids.write(Route("menu", stamp.table_id, str(index), stamp.decision))
    return ui.Select(custom_id=custom_id, placeholder=shorten(menu.prompt, 150), options=options)


def _button(button: Button, stamp: Stamp) -> ui.Button[Any]:
    label = shorten(button.label, 80)
    if isinstance(button.does, Link):
        return ui.Button(label=label, url=button.does.url, emoji=button.emoji)
    return ui.Button(
        label=label,
        custom_id=ids.write(stamp.route(button.does)),
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
        emoji=button.emoji,
    )
