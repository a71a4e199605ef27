"""Components that are written out directly are the ones that discord.py would send."""

from unittest.mock import AsyncMock

import discord
from discord import ui

from cogs.kit import ids
from cogs.kit.ids import Stamp
from cogs.kit.message import layout, plain, private
from cogs.kit.screen import Button, Choice, Download, Link, Menu, Picture, Route, Screen

ROUTE, URL = Route("rules", 7), "https://example.org/"
SCREEN = Screen(
    "Your turn",
    Picture(print, "A board"),
    [
        [
            Button("Take", ROUTE, style="primary", emoji="🐝", disabled=True),
            Button("Go", Link(URL)),
        ],
        Menu("Which?", [Choice("This", ROUTE, description="Why", emoji="🍯")]),
    ],
    download=Download("games.zip", b"PK"),
)
STAMP = Stamp(7, 3)


def rows():
    take = ui.Button(label="Take", custom_id=ids.write(ROUTE), emoji="🐝", disabled=True)
    take.style = discord.ButtonStyle.primary
    menu = ui.Select(custom_id=ids.write(Route("menu", 7, "1", 3)), placeholder="Which?")
    menu.add_option(label="This", value=ids.write(ROUTE), description="Why", emoji="🍯")
    return [ui.ActionRow(take, ui.Button(label="Go", url=URL)), ui.ActionRow(menu)]


def said(part):
    """Without what Discord assumes."""
    if isinstance(part, dict):
        return {key: said(value) for key, value in part.items() if value and key != "required"}
    return [*map(said, part)] if isinstance(part, list) else part


async def test_a_private_message():
    picture = discord.MediaGalleryItem("attachment://picture.png", description="A board")
    parts = ui.TextDisplay("Your turn"), ui.MediaGallery(picture), ui.File("attachment://games.zip")
    expected = said([part.to_component_dict() for part in (*parts, *rows())])
    view, files = await private(SCREEN, STAMP, AsyncMock(return_value=b"png"))
    assert said(view.to_components()) == said(layout(SCREEN, STAMP).to_components()) == expected
    assert view.has_components_v2()
    assert [file.filename for file in files] == ["picture.png", "games.zip"]


async def test_a_public_message():
    view = plain(SCREEN, STAMP).view
    assert said(view.to_components()) == said([row.to_component_dict() for row in rows()])
    assert not view.has_components_v2()
