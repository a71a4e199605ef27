"""The limits beneath discord.py, against the loopback Discord."""

import asyncio
import math
from io import BytesIO

import discord as dpy
import pytest

from bot.gateway import pacing
from tests.loopback.conftest import discord  # noqa: F401 (a fixture)
from tests.loopback.gateway import TOKEN


@pytest.fixture
def server(discord):  # noqa: F811
    return discord


@pytest.fixture
def patience():
    return pacing.ANSWER_TIMEOUT


@pytest.fixture
async def place(server, patience, monkeypatch):
    monkeypatch.setattr(pacing, "ANSWER_TIMEOUT", patience)
    async with dpy.Client(intents=dpy.Intents.none(), http_trace=pacing.paced()) as client:
        pacing.bound_waits(client)
        await client.login(TOKEN)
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


@pytest.mark.parametrize("patience", [0.5])
async def test_a_large_file_gets_the_time_that_a_slow_line_needs(server, place):
    server.faults.upload_rate = 125_000  # 1 Mbit/s, so this takes three times the patience.
    message = await place().send(file=dpy.File(BytesIO(bytes(187_500)), "game.gif"))
    assert message.attachments[0].size == 187_500


async def test_of_two_waits_in_a_429_the_longer_counts(server, place):
    server.faults.rate_limit("POST *", 1163).refusal.headers["Retry-After"] = "1"
    async with asyncio.timeout(20):
        with pytest.raises(dpy.RateLimited) as raised:
            await place().send("Hello")
    assert raised.value.retry_after == 1163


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
