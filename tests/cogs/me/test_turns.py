import re

import pytest
from msgspec import Raw

from bot.records.log import Mover
from bot.records.pace import DAY, HOUR, MINUTE, Pace
from bot.records.people import User
from bot.records.table import Messages, Table
from bot.tables import lobby, moves, service
from bot.tables.service import MOST_PER_PERSON

pytestmark = pytest.mark.usefixtures("host_begins")


def numbers(shown):
    return [int(number) for number in re.findall(r"#([0-9]+)\\:", shown.text)]


async def test_tables_that_wait_for_you_come_first_with_deadlines_and_links(club):
    ada, ben = club.ada, club.ben
    assert "no seat" in (await club.type(ada, "turns")).text
    start = club.now
    await club.lobby("honk", [ada])
    await club.game("honk", [ben, ada])
    await club.game("honk", [ada, ben], pace="relaxed")
    daily = await club.game("honk", [ada, ben])
    await club.game("honk", [ben, club.cy])
    shown = await club.type(ada, "turns")
    assert numbers(shown) == [4, 3, 2, 1]
    board = await daily.board()
    assert f"/{board.channel_id}/{board.id})\n-# Your turn, due <t:{start + DAY}:R>" in shown.text
    assert f"Ben, due <t:{start + DAY}:R>" in shown.text
    await club.wait(30 * MINUTE)
    await club.restart(downtime=HOUR)
    shown = await club.tap(ada, shown, "Refresh")
    assert f"Your turn, due <t:{start + DAY + HOUR}:R>" in shown.text


async def test_it_says_what_keeps_a_table_from_running(club):
    async def line():
        return (await club.type(club.ada, "turns")).text

    table = await club.game("honk", [club.ben, club.ada])
    await club.type(club.ben, "table pace", to="pause")
    assert "A proposal to answer" in await line()
    await club.tap(club.ada, await table.board(), "Agree")
    assert "Paused" in await line()
    await club.bot.get_channel((await table.place()).id).delete()
    await club.type(club.ben, "table pace", to="daily")
    assert "Cannot be shown. Its channel or thread has been deleted." in await line()
    async with club.bot.store.transaction() as db:
        await db.execute("UPDATE snapshots SET state = '{}'")
        await db.execute("UPDATE tables SET due_at = NULL")
    assert "cannot be read" in await line()


@pytest.mark.parametrize("bot_removed", [False, True])
async def test_seats_can_be_freed_from_outside_their_server(club, monkeypatch, bot_removed):
    monkeypatch.setattr(service, "MOST_PER_PERSON", 2)
    game, waiting = await club.game("honk", 2), await club.lobby("honk", [club.cy, club.ada])
    if bot_removed:
        club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
        await club.env.settle()
    ada = club.ada.user  # In a DM.
    assert "the limit" in (await club.type(ada, "honk new")).text

    shown = await club.type(ada, "turns")
    assert ("removed from its server" in shown.text) == bot_removed
    question = await club.tap(ada, shown, "HONK! #1")
    assert "You have left the game" in (await club.tap(ada, question, "Leave the game")).text
    shown = await club.type(ada, "turns")
    assert "You have left the lobby" in (await club.tap(ada, shown, "HONK! #2")).text
    assert (await game.loaded()).table.people == {1: club.ben.id}
    assert (await waiting.loaded()).table.people == {0: club.cy.id}
    assert await club.type(ada, "honk new") is None


async def test_fifty_tables_of_long_names_fit_in_pages(club):
    tables, snowflake = club.bot.tables, 2**62
    await club.bot.scheduler.stop()  # It would find that their channel is not there.
    for _ in range(MOST_PER_PERSON):
        table = Table(
            game="honeypot",
            options=Raw(b"{}"),
            pace=Pace.DAILY,
            guild_id=club.guild.id,
            channel_id=club.channel.id,
            messages=Messages(place_id=snowflake),
            host_id=1,
            idle_since=club.now,
        )
        with club.env.time_context():
            async with club.bot.store.transaction() as db, tables.create_in(db, table) as loaded:
                for user_id in (1, 2, 3, 4, 5, club.ada.id):
                    lobby.join(loaded, User(user_id, "@" * 32))
                lobby.start(loaded, 1)
                moves.play(loaded, 5, loaded.game.legal_moves(loaded.view(5))[:1], Mover.PERSON)
    pages = [await club.type(club.ada, "turns")]
    while not pages[-1].control("Next").disabled:
        pages.append(await club.tap(club.ada, pages[-1], "Next"))
    assert [number for page in pages for number in numbers(page)] == list(range(1, 51))
    assert all(page.text.endswith(f"of {len(pages)}") for page in pages)
    assert max(len(page.text.encode("utf-16-le")) // 2 for page in pages) <= 4000
    assert numbers(await club.tap(club.ada, pages[1], "Back")) == numbers(pages[0])


async def test_leaving_a_table_that_cannot_be_shown_says_that_you_left(club):
    table = await club.game("honk", 3)
    await club.bot.get_channel((await table.place()).id).delete()
    question = await club.tap(club.ada, await club.type(club.ada, "turns"), "HONK! #1")
    answer = await club.tap(club.ada, question, "Leave the game")
    assert answer.text.startswith("You have left the game.")
    assert "cannot be shown" in answer.text


async def test_leaving_asks_first_if_it_would_close_the_lobby(club):
    lobby = await club.lobby("honk", 1)
    question = await club.tap(club.ada, await club.type(club.ada, "turns"), "HONK! #1")
    assert (await lobby.loaded()).table.is_open
    await club.tap(club.ada, question, "Abandon")
    assert not (await lobby.loaded()).table.is_open
