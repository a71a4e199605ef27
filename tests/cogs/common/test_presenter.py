"""What takes too long to wait for in tests/process/test_faults_discord.py."""

from unittest.mock import AsyncMock

import discord

from cogs.kit import easel
from tests.playing import move


async def test_a_board_whose_edit_timed_out_is_replaced_lest_the_edit_land_late(club, monkeypatch):
    table = await club.game("honk", 2)
    old = await table.board()
    hang = AsyncMock(side_effect=TimeoutError)
    monkeypatch.setattr(discord.Interaction, "edit_original_response", hang)
    await move(table)
    [board] = club.messages(old.channel_id)
    assert board.id != old.id
    assert board.picture != old.picture


async def test_a_board_that_could_not_be_drawn_follows_within_a_minute(club, monkeypatch):
    table = await club.game("honk", 2)
    old = await table.board()
    with monkeypatch.context() as patch:
        patch.setattr(easel, "_recent", {})
        patch.setattr(easel._easel, "do", AsyncMock(side_effect=OSError("Cannot allocate memory")))
        await move(table)
    assert (await table.board()).picture == old.picture
    await club.wait(50)
    assert (await table.board()).picture != old.picture
