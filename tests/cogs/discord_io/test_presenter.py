"""What takes too long to wait for in tests/process/test_faults_discord.py."""

from unittest.mock import AsyncMock

import discord
import pytest

from bot.delivery import live
from bot.records.pace import MINUTE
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


@pytest.mark.parametrize("fault", [OSError("Cannot allocate memory"), ZeroDivisionError()])
async def test_a_ping_goes_without_a_picture_which_then_follows(club, monkeypatch, caplog, fault):
    table = await club.game("honk", 2)
    old = await table.board()
    with monkeypatch.context() as patch:
        patch.setattr(club.bot.drawing_pool._workers[0], "do", AsyncMock(side_effect=fault))
        patch.setattr(live, "FIRST_REDRAW", 20)  # Out of reach of simcord's real-time wait.
        await move(table)
        await club.wait(2 * MINUTE)
        assert [ping.names for ping in club.pings()] == [((await table.to_act())[0].name,)]
        bare = await table.board()
        assert (bare.picture, bool(bare.moves)) == (None, True)
        with club.env.time_context():
            assert club.bot.scheduler.lateness > 0
    await club.wait(3 * MINUTE)
    assert (await table.board()).id == bare.id
    assert (await table.board()).picture not in (None, old.picture)
    with club.env.time_context():
        assert (club.pings(), club.bot.scheduler.lateness) == ([], 0)
    caplog.clear()
