import asyncio

from bot.work.fair_queue import FairQueue


async def served(line, *askers, give_up=None):
    order = []

    async def ask(whose):
        async with line.turn(*whose):
            order.append(whose)

    async with line.turn("first"):
        tasks = [asyncio.create_task(ask(whose)) for whose in askers]
        await asyncio.sleep(0)
        if give_up is not None:
            tasks[give_up].cancel()
    await asyncio.gather(*tasks, return_exceptions=True)
    return order


async def test_servers_take_turns_and_so_do_the_tables_within_one():
    order = await served(FairQueue(), "a1", "a1", "a1", "a2", "b1", "b1", "c1")
    assert order == ["a1", "b1", "c1", "a2", "b1", "a1", "a1"]


async def test_whoever_gives_up_costs_no_place():
    line = FairQueue()
    assert await served(line, "a", "b", "c", give_up=0) == ["b", "c"]
    assert await served(line, "d") == ["d"]
