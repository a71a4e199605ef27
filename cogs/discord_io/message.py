"""Turns a Screen into what discord.py sends: words, then the picture, then the controls.

A public message is plain, since only `content` reaches a lock screen. A private one is in
Components V2, which has room for more. One router answers every tap, so each view is stopped
before it is sent, and discord.py keeps none.
"""

from collections.abc import Awaitable, Callable, Iterable, Iterator
from dataclasses import replace
from functools import partial
from io import BytesIO
from math import ceil
from typing import Any, NamedTuple

import discord
from discord import ui

from cogs.discord_io.ids import Stamp
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Control, Headed, Link, Menu, Picture, Screen
from cogs.kit.text import literal, shorten
from render.kit.encoding import drawn

MOST_ROWS = 5
MOST_CONTENT = 2000
"""Discord's limits for a plain message."""
MOST_TEXT = 4000
"""And for one in Components V2."""
_FILE_NAME = "picture.png"
_ROW = 5


class Private(NamedTuple):
    view: ui.LayoutView
    files: list[discord.File]


class Plain(NamedTuple):
    content: str
    view: ui.View
    files: list[discord.File]


def drawing_job(picture: Picture) -> Callable[[], bytes]:
    return partial(drawn, picture.draw, picture.language)


async def private(
    screen: Screen, stamp: Stamp, paint: Callable[[Picture], Awaitable[bytes]]
) -> Private:
    pictures = {_FILE_NAME: screen.picture} if screen.picture else {}
    pictures |= {_card_file(n): card.picture for n, card in enumerate(screen.cards) if card.picture}
    files = [discord.File(BytesIO(await paint(p)), name) for name, p in pictures.items()]
    if download := screen.download:
        files.append(discord.File(BytesIO(download.data), download.name))
    return Private(layout(screen, stamp), files)


def plain(screen: Screen, stamp: Stamp, png: bytes | None = None) -> Plain:
    """`png` is the screen's picture, if that could be drawn."""
    view, files = ui.View(timeout=None), []
    for number, row in enumerate(_rows(screen, stamp)):
        for control in row:
            control.row = number
            view.add_item(control)
    view.stop()
    if screen.picture and png:
        name = "picture.gif" if png.startswith(b"GIF") else _FILE_NAME
        files.append(discord.File(BytesIO(png), name, description=_alt(screen.picture)))
    return Plain(shorten(screen.text, MOST_CONTENT), view, files)


def layout(screen: Screen, stamp: Stamp) -> ui.LayoutView:
    view = ui.LayoutView(timeout=None)
    for part in _parts(screen, stamp):
        view.add_item(part)
    view.stop()
    return view


def in_words(screen: Screen, note: str, room: int) -> Screen:
    """For when Discord refuses its pictures: their alt text takes their place, as room allows."""
    lines, cards = [screen.text], [replace(card, picture=None) for card in screen.cards]
    if screen.picture and (left := room - len(screen.text) - 1) > 0:
        lines.append(shorten(f"-# {note}\n{literal(screen.picture.alt)}", left))  # It has names.
    return replace(screen, text="\n".join(lines), picture=None, cards=cards)


def controls_on(message: discord.Message | None) -> list[discord.Component]:
    rows = message.components if message else ()
    return [control for row in rows for control in getattr(row, "children", ())]


def rows_in(controls: Iterable[Control]) -> int:
    return sum(1 if isinstance(c, Menu) else ceil(len(c) / _ROW) for c in controls)


def _parts(screen: Screen, stamp: Stamp) -> Iterator[ui.Item[Any]]:
    yield ui.TextDisplay(shorten(screen.text, MOST_TEXT))
    if screen.picture:
        item = discord.MediaGalleryItem(_url(_FILE_NAME), description=_alt(screen.picture))
        yield ui.MediaGallery(item)
    if screen.download:
        yield ui.File(_url(screen.download.name))
    for number, card in enumerate(screen.cards):
        if card.picture:
            small = ui.Thumbnail[Any](_url(_card_file(number)), description=_alt(card.picture))
            yield ui.Section(card.text, accessory=small)
        else:
            yield ui.TextDisplay(card.text)
        yield ui.ActionRow(*(_button(button, stamp) for button in card.buttons))
    headings = {
        rows_in(screen.controls[:index]): control.heading
        for index, control in enumerate(screen.controls)
        if isinstance(control, Headed)
    }
    for number, row in enumerate(_rows(screen, stamp)):
        if number in headings:
            yield ui.TextDisplay(headings[number])
        yield ui.ActionRow(*row)


def _rows(screen: Screen, stamp: Stamp) -> Iterator[list[ui.Item[Any]]]:
    for index, control in enumerate(screen.controls):
        if isinstance(control, Menu):
            yield [_menu(control, index, stamp)]
        else:
            for first in range(0, len(control), _ROW):
                yield [_button(button, stamp) for button in control[first : first + _ROW]]
    if menu := screen.people:
        id_, prompt = stamp.id_for(menu.does), shorten(menu.prompt, 150)
        yield [ui.UserSelect(custom_id=id_, placeholder=prompt, max_values=menu.most)]


def _menu(menu: Menu, index: int, stamp: Stamp) -> ui.Item[Any]:
    options = [
        discord.SelectOption(
            label=shorten(choice.label, 100),
            value=stamp.id_for(choice.does),
            description=shorten(choice.description, 100) if choice.description else None,
            emoji=choice.emoji,
        )
        for choice in menu.choices
    ]
    id_ = stamp.id_for(Verb.MENU(index, table=stamp.table_id, decision=stamp.decision))
    return ui.Select(custom_id=id_, placeholder=shorten(menu.prompt, 150), options=options)


def _button(button: Button, stamp: Stamp) -> ui.Item[Any]:
    label, emoji = shorten(button.label, 80) or None, button.emoji
    if isinstance(button.does, Link):
        return ui.Button(label=label, emoji=emoji, url=button.does.url)
    style, id_ = discord.ButtonStyle[button.style], stamp.id_for(button.does)
    return ui.Button(label=label, emoji=emoji, style=style, custom_id=id_, disabled=button.disabled)


def _card_file(number: int) -> str:
    return f"card{number}.png"


def _url(name: str) -> str:
    return f"attachment://{name}"


def _alt(picture: Picture) -> str | None:
    return shorten(picture.alt, 1024) or None
