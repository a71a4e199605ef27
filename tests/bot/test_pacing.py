"""The hook beneath discord.py, against the loopback Discord."""

import asyncio
import math

import discord as dpy
import pytest

from bot import pacing
from tests.loopback.conftest import discord  # noqa: F401 (a fixture)
from tests.loopback.gateway import TOKEN


@pytest.fixture
def server(discord):  # noqa: F811
    return discord


@pytest.fixture
async def place(server):
    async with dpy.Client(intents=dpy.Intents.none(), http_trace=pacing.paced()) as client:
        pacing.bound_waits(client)
        await client.login(TOKEN)
        yield lambda: client.get_partial_messageable(server.channel().id)


async def test_a_burst_is_spread_out_so_that_none_of_it_is_refused(server, place):
    server.faults.per_second = 2 * pacing.PER_SECOND  # A busy machine bunches arrivals up.
    await asyncio.gather(*(place().send("Hello") for _ in range(2 * pacing.PER_SECOND + 1)))
    assert {request.status for request in server.requests} == {200}
    assert server.requests[-1].at - server.requests[0].at > 1.5


async def test_a_request_that_hangs_is_given_up_and_blocks_no_other(server, place, monkeypatch):
    channel = place()
    server.faults.slow("POST *", 60)
    with monkeypatch.context() as patch:
        patch.setattr(pacing, "PATIENCE", 0.3)
        with pytest.raises(TimeoutError):
            await channel.send("Hello")
    assert (await channel.send("Again")).content == "Again"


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
