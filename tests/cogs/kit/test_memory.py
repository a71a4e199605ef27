"""What a tap has used holds no cycle. Collections are too rare to keep a busy bot's memory flat."""

import gc
import weakref
from unittest.mock import AsyncMock

from cogs.kit.ids import Stamp
from cogs.kit.message import plain, private
from cogs.kit.screen import Download, Picture, Screen
from tests.playing import move


async def test_a_file_that_has_been_sent_is_freed_at_once():
    screen = Screen("Look", Picture(print, "A board"), download=Download("games.zip", b"PK"))
    files = plain(screen, Stamp(), b"png").files
    files += (await private(screen, Stamp(), AsyncMock(return_value=b"png"))).files
    buffers = [weakref.ref(file.fp) for file in files]
    while files:
        files.pop().close()
    assert [buffer() for buffer in buffers] == [None] * 3


async def test_an_answered_tap_or_command_is_not_held_by_its_own_parts(club):
    table, seen = await club.game("honk", 2), []

    async def on_interaction(interaction):
        seen.append(interaction)

    club.bot.add_listener(on_interaction)
    await move(table)
    await club.type(club.ada, "turns")
    assert {interaction.type.name for interaction in seen} == {"component", "application_command"}
    for interaction in seen:
        within = gc.get_referents(*gc.get_referents(interaction))
        assert not any(part is interaction for part in within)
