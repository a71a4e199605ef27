"""The hook and the session beneath discord.py, against the loopback Discord."""

import asyncio
import math
from io import BytesIO

import discord as dpy
import pytest

from bot import pacing
from bot.session import lighten_requests
from tests.loopback.conftest import discord  # noqa: F401 (a fixture)
from tests.loopback.gateway import TOKEN


@pytest.fixture
def server(discord):  # noqa: F811
    return discord


@pytest.fixture
def patience():
    return pacing.PATIENCE


@pytest.fixture(params=["logging in", "logged in"])
async def place(server, request, patience, monkeypatch):
    monkeypatch.setattr(pacing, "PATIENCE", patience)
    async with dpy.Client(intents=dpy.Intents.none(), http_trace=pacing.paced()) as client:
        pacing.bound_waits(client)
        await client.login(TOKEN)
        if request.param == "logged in":
            lighten_requests(client)
        yield lambda: client.get_partial_messageable(server.channel().id)


async def test_a_burst_is_spread_out_so_that_none_of_it_is_refused(server, place):
    server.faults.per_second = 2 * pacing.PER_SECOND  # A busy machine bunches arrivals up.
    await asyncio.gather(*(place().send("Hello") for _ in range(2 * pacing.PER_SECOND + 1)))
    assert {request.status for request in server.requests} == {200}
    assert server.requests[-1].at - server.requests[0].at > 1.5


@pytest.mark.parametrize("patience", [0.7])
async def test_a_request_that_hangs_is_given_up_and_blocks_no_other(server, place):
    channel = place()
    server.faults.slow("POST *", 60)
    with pytest.raises(TimeoutError):
        await channel.send("Hello")
    assert (await channel.send("Again")).content == "Again"


@pytest.mark.parametrize("name", ["picture.png", "Zoë's 蜂 games.zip", 'a "b".txt'])
async def test_words_and_files_arrive_whole(server, place, name):
    server.keep_pictures = True
    every_byte = bytes(range(256)) * 99 + b"\r\n--\r\n"
    files = [dpy.File(BytesIO(every_byte), name), dpy.File(BytesIO(b"2"), "second.txt")]
    message = await place().send("Süß 🐝\r\n--", files=files)
    assert message.content == "Süß 🐝\r\n--"
    assert [
        (file.name, file.data)
        for file in server.channels[message.channel.id].messages[message.id].files
    ] == [
        (name, every_byte),
        ("second.txt", b"2"),
    ]


async def test_a_long_429_on_one_route_leaves_the_others_open(server, place):
    server.faults.rate_limit("POST *", 600)
    with pytest.raises(dpy.RateLimited) as raised:
        await place().send("Hello")
    assert 600 <= raised.value.retry_after <= 601
    assert await place().send("Hello")


async def test_after_a_long_global_429_nothing_more_is_sent(server, place):
    server.faults.rate_limit("POST *", 600, everywhere=True, times=math.inf)
    for _ in range(3):
        with pytest.raises(dpy.RateLimited):
            await place().send("Hello")
    assert len(server.calls("POST")) == 1


async def test_a_spent_channel_answers_at_once_and_then_waits_only_if_that_is_short(server, place):
    slow, quick = place(), place()
    server.faults.choked = {slow.id: (2, 600), quick.id: (2, 0.2)}
    async with asyncio.timeout(30):
        for _ in range(2):
            await slow.send("Hello")
        with pytest.raises(dpy.RateLimited) as raised:
            await slow.send("Hello")
        await asyncio.gather(*(quick.send("Hello") for _ in range(5)))
    assert 560 < raised.value.retry_after <= 600
    assert {request.status for request in server.requests} == {200}
