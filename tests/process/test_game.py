"""Whole games of HONK! against the real process, by commands and taps alone."""

import asyncio
import re
from copy import copy
from pathlib import Path

NOT_RIGHT = "WARNING|ERROR|Traceback"


def moves(board):
    """Feeding comes before taking food, so playing the first keeps a game short."""
    return [control for control in board.controls if control.custom_id.startswith(("play", "menu"))]


class Table:
    def __init__(self, discord, channel):
        self.discord, self.channel = discord, channel
        self.people = {name: discord.person(name) for name in ("Ada", "Ben")}

    async def start(self):
        ada, ben = self.people.values()
        await ada.command(self.channel, "honk new", invite=ben)
        lobby = await self.discord.board(self.channel)
        await ben.tap(lobby, "Join")
        await self.wait(lambda board: "**Ben**" in board.text)
        await ada.tap(lobby, "Start")
        await self.wait(lambda board: board.channel.parent is self.channel)

    async def wait(self, wanted):
        since = 0
        while not wanted(board := await self.discord.board(self.channel, since)):
            since = board.changed_at
        self.board = copy(board)

    async def move(self):
        before = self.board
        name = re.search(r"\*\*(\w+)\*\*, (feed|take|discard)", before.text)[1]
        await self.people[name].tap(before, moves(before)[0])
        await self.wait(lambda board: board.controls != before.controls)


async def test_a_game_from_lobby_to_final_score_through_a_crash(discord, channel, host):
    bot = await host.run_bot()
    table = Table(discord, channel)
    await table.start()
    for _ in range(5):
        await table.move()
    await bot.kill()

    bot = await host.run_bot()
    while "🏆" not in table.board.text:
        await table.move()

    (thread,) = channel.threads
    await discord.until(lambda: sum(bool(m.files) for m in thread.public()) == 1)
    await discord.until(lambda: "🏆" in channel.messages[thread.id].text)
    assert "Rematch" in [control.label for control in table.board.controls]
    assert (await bot.stop()).code == 0
    assert not re.search(NOT_RIGHT, host.output)
    assert "replay to the stored position: 1 of 1" in (await host.tablebee("doctor")).output


async def test_a_backup_made_during_play_restores_to_a_game_that_goes_on(discord, channel, host):
    bot = await host.run_bot()
    table = Table(discord, channel)
    await table.start()
    positions = [table.board.alt]
    backing_up = asyncio.create_task(host.tablebee("backup", "backups/"))
    while len(positions) < 12 and not backing_up.done():
        await table.move()
        positions.append(table.board.alt)
        await asyncio.sleep(0.1)
    backup = Path((await backing_up).output.strip())
    await table.move()
    lost = table.board.alt
    assert (await host.tablebee("restore", str(backup))).code == 1
    await bot.kill()

    assert (await host.tablebee("restore", str(backup))).code == 0
    assert (await host.tablebee("doctor")).code == 0
    await host.run_bot()
    await table.people["Ada"].command(table.board.channel, "board")
    await table.wait(lambda board: board.alt != lost)
    assert table.board.alt in positions
    await table.move()


async def test_stopping_leaves_no_computer_thinking(discord, channel, host):
    bot = await host.run_bot()
    table = Table(discord, channel)
    ada = table.people["Ada"]
    await ada.command(channel, "honk new", computers=1, level="easy")
    await ada.tap(await discord.board(channel), "Start")
    for _ in range(2):
        await table.wait(lambda board: re.search(r"Ada\*\*, (feed|take|discard)", board.text))
        await table.move()
    # The output ends only when every process that shares it has.
    ended = await bot.stop()
    assert ended.code == 0
    assert not re.search(NOT_RIGHT, ended.output)
