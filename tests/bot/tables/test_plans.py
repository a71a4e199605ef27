"""Plans at a table: they play once, stop, and show nothing to anyone else."""

from random import Random

import msgspec
import pytest

from bot.people import privacy
from bot.records.log import Mover
from bot.records.pace import Pace
from bot.records.table import Happening, PlannedTurn, Question
from bot.tables import moves, plan_editing, plans, votes
from rules.contract import Refusal
from rules.honk.model import Discard, Feed, Take
from tests.room import ADA, BEN, CY, exported, leave, resign, take
from tests.rules.honk.positions import (
    BARNACLE,
    PINK_FOOTED,
    SNOW,
    cards,
    goose,
    player,
    position,
    with_other_secrets,
)

HEAP = [goose(BARNACLE, 0), goose(PINK_FOOTED, 3), goose(SNOW, 6)]
FEED_BARNACLE, FEED_PINK = Feed(0, 0), Feed(3, 0)
RED_BLUE, PURPLE_GREEN, YELLOW_GREEN = (Take(cards(pair)) for pair in ("rb", "pg", "yg"))


async def table_at(room, *players, **record):
    """Ada is to move, in a position that is also the game's opening."""
    await room.game([ADA, BEN, CY][: len(players)])
    async with room.change() as loaded:
        loaded.state = position(HEAP, *players)
        for name, value in record.items():
            setattr(loaded.table, name, value)
    async with room.store.transaction() as db:
        opening = msgspec.json.encode(loaded.state).decode()
        await db.execute("UPDATE openings SET state = ?", (opening,))
    await room.until(1)


async def plan(room, user_id, *turns):
    async with room.change() as loaded:
        seat = plan_editing.planner_seat(loaded, user_id)
        for kept, turn in enumerate(turns):
            plan_editing.set_turn(loaded, seat, kept, [turn])


async def log(room):
    found = await room.rows("SELECT seat, mover, moves FROM log WHERE number > 0 ORDER BY number")
    loaded = await room.loaded()
    assert {mover for _, mover, _ in found} <= {Mover.PERSON}
    return [(seat, *loaded.moves(msgspec.Raw(json))) for seat, _, json in found]


async def pinged(room, hours):
    return [ping.user_id for ping in await room.until(hours)]


async def test_two_turns_are_played_once_each_as_the_person_s_own_and_with_no_ping(room):
    await table_at(room, player(), player("r"))
    await plan(room, BEN, RED_BLUE, FEED_BARNACLE)
    await room.restart(2)
    await room.move(ADA, PURPLE_GREEN)
    await room.restart(3)
    await room.move(ADA, YELLOW_GREEN)
    assert await log(room) == [
        (0, PURPLE_GREEN), (1, RED_BLUE), (0, YELLOW_GREEN), (1, FEED_BARNACLE),
    ]  # fmt: skip
    assert await pinged(room, 4) == [ADA]
    await room.move(ADA, RED_BLUE)
    assert await pinged(room, 5) == [BEN]
    assert plans.why_stopped(await room.loaded(), BEN) is None


async def test_plans_that_answer_each_other_come_to_an_end(room):
    await table_at(room, player(), player(), player())
    await room.move(ADA, PURPLE_GREEN)
    await plan(room, CY, PURPLE_GREEN, YELLOW_GREEN)
    await plan(room, ADA, YELLOW_GREEN, PURPLE_GREEN)
    await room.move(BEN, PURPLE_GREEN)
    await room.move(BEN, YELLOW_GREEN)
    assert [seat for seat, _ in await log(room)] == [0, 1, 2, 0, 1, 2, 0]
    table = await room.table()
    assert [*table.waits] == [1]
    assert not any(each.plan for each in table.players)


async def test_a_plan_that_stops_is_over_and_the_turn_is_played_as_usual(room):
    await table_at(room, player("rrb"), player("r"))
    await plan(room, BEN, RED_BLUE, FEED_BARNACLE)
    await room.move(ADA, FEED_BARNACLE)
    assert await pinged(room, 2) == [BEN]
    assert not await room.do(plan_editing.drop, BEN)
    assert "is gone" in str(plans.why_stopped(await room.loaded(), BEN))
    await room.move(BEN, YELLOW_GREEN)
    await room.move(ADA, PURPLE_GREEN)
    assert len(await log(room)) == 3
    assert plans.why_stopped(await room.loaded(), BEN) is None


async def test_it_stops_when_its_move_is_no_longer_legal(room):
    await table_at(room, player("gggg"), player("ggg"), player("ggggggg"))
    await plan(room, BEN, YELLOW_GREEN)
    await room.move(ADA, PURPLE_GREEN)  # The last of the 15 green cards.
    assert "no longer possible" in str(plans.why_stopped(await room.loaded(), BEN))


async def test_a_plan_that_cannot_be_read_stops_and_holds_nothing_up(room):
    await table_at(room, player(), player())
    async with room.change() as loaded:
        loaded.table.players[1].plan = (PlannedTurn(msgspec.Raw(b"{}"), msgspec.Raw(b"[]")),)
    await room.move(ADA, PURPLE_GREEN)
    assert await pinged(room, 2) == [BEN]


async def test_only_a_whole_legal_turn_can_be_planned_and_only_two(room):
    await table_at(room, player(), player("yyppgg"))
    whole = [RED_BLUE, Discard(cards("g"))]
    for kept, turn in [(0, [RED_BLUE]), (0, [FEED_BARNACLE]), (0, []), (1, whole)]:
        with pytest.raises(plan_editing.Outdated):
            await room.apply(room.table_id, plan_editing.set_turn, 1, kept, turn)
    await room.apply(room.table_id, plan_editing.set_turn, 1, 0, whole)
    await room.apply(room.table_id, plan_editing.set_turn, 1, 1, [FEED_PINK])
    assert plan_editing.position(await room.loaded(), 1, 2) is None
    await room.move(ADA, PURPLE_GREEN)
    assert (await log(room))[1] == (1, *whole)


async def test_setting_and_dropping_change_nothing_in_the_record_but_the_plan(room):
    await table_at(room, player(), player("r"))
    before = await room.rows("SELECT * FROM tables")
    record = await room.table()
    await plan(room, BEN, RED_BLUE, FEED_BARNACLE)
    planned = await room.table()
    assert planned.players[1].plan
    planned.players[1].plan = ()
    assert planned == record
    await room.apply(room.table_id, plan_editing.drop, BEN)
    assert await room.rows("SELECT * FROM tables") == before


async def test_what_is_stored_of_a_plan_does_not_depend_on_any_secret(room):
    await room.game([ADA, BEN])
    loaded = await room.loaded()
    assert loaded.state.buried
    stored = set()
    for seed in range(3):
        loaded.state = with_other_secrets(loaded.state, 1, Random(seed))
        plan_editing.set_turn(loaded, 1, 0, [RED_BLUE])
        plan_editing.set_turn(loaded, 1, 1, [PURPLE_GREEN])
        stored.add(msgspec.json.encode(loaded.table.players[1].plan))
    assert len(stored) == 1


async def test_a_move_that_a_plan_has_answered_stands(room):
    await table_at(room, player(), player())
    await plan(room, BEN, RED_BLUE, YELLOW_GREEN)
    await room.move(ADA, PURPLE_GREEN)
    with pytest.raises(Refusal, match="Someone else has moved"):
        await room.undo(room.table_id, ADA)
    # Its owner may take it back, and the rest goes too. Ada has still seen it.
    loaded = await room.undo(room.table_id, BEN)
    assert (loaded.to_act, loaded.table.players[1].plan) == ((1,), ())
    assert (await room.undo(room.table_id, ADA)).table.proposal.question is Question.UNDO


async def test_taking_back_a_move_that_stopped_a_plan_needs_consent(room):
    await table_at(room, player("rrb"), player("rrb"))
    await plan(room, BEN, FEED_BARNACLE)
    await room.move(ADA, FEED_BARNACLE)
    proposal = (await room.undo(room.table_id, ADA)).table.proposal
    assert len(await log(room)) == 1
    await room.do(votes.vote, BEN, proposal.number, agree=True)
    assert plans.why_stopped(await room.loaded(), BEN) is None
    await room.move(ADA, PURPLE_GREEN)
    assert (await room.undo(room.table_id, ADA)).table.entries == 1


async def test_a_plan_whose_turn_has_not_come_makes_no_difference_to_taking_back(room):
    await table_at(room, player("rrb"), player(), player("rrb"))
    await plan(room, CY, FEED_BARNACLE)
    await room.move(ADA, FEED_BARNACLE)
    assert (await room.undo(room.table_id, ADA)).table.entries == 1
    await room.move(ADA, PURPLE_GREEN)
    await room.move(BEN, PURPLE_GREEN)
    assert (await log(room))[-1] == (2, FEED_BARNACLE)


async def test_taking_one_s_move_back_does_not_play_the_plan_for_the_turn_after(room):
    await table_at(room, player(), player())
    await room.move(ADA, PURPLE_GREEN)
    await plan(room, ADA, RED_BLUE)
    loaded = await room.undo(room.table_id, ADA)
    assert (loaded.table.entries, loaded.table.players[0].plan) == (1, ())


async def test_it_plays_at_an_event_where_a_move_that_stopped_one_stands(room):
    await table_at(room, player("rrb"), player("r"), event_id=1)
    await plan(room, BEN, RED_BLUE, FEED_BARNACLE)
    await room.move(ADA, PURPLE_GREEN)
    await room.move(ADA, FEED_BARNACLE)
    assert [seat for seat, _ in await log(room)] == [0, 1, 0]
    with pytest.raises(Refusal, match="at an event such a move stands"):
        await room.undo(room.table_id, ADA)


async def test_it_answers_a_computer_s_move_and_leaves_the_news_of_that_to_be_read(room):
    await table_at(room, player(), player())
    await plan(room, BEN, RED_BLUE)
    await room.until(26)
    await room.do(votes.let_computer_stand_in, BEN)
    loaded = await room.loaded()
    assert loaded.state.players[1].hand == cards("rb")
    assert [news.what for news in loaded.table.recent_news] == [Happening.STOOD_IN]


async def test_the_planner_s_recap_goes_back_to_the_last_turn_that_they_were_there_for(room):
    await table_at(room, player(), player())
    await room.move(ADA, PURPLE_GREEN)
    await plan(room, ADA, RED_BLUE)
    await room.move(BEN, PURPLE_GREEN)
    await room.move(BEN, YELLOW_GREEN)
    for user_id, seats in ((ADA, [0, 1, 0, 1]), (BEN, [1])):
        facts = await room.boards.facts(room.table_id, user_id)
        assert [entry.seat for entry in facts.entries] == seats


async def test_it_waits_while_the_table_rests_and_plays_when_that_is_over(room):
    await table_at(room, player(), player())
    await plan(room, BEN, RED_BLUE)
    async with room.change() as loaded:
        loaded.table.paused = True
        moves.play(loaded, 0, [PURPLE_GREEN], Mover.PERSON)
    assert len(await log(room)) == 1
    for user_id in (ADA, BEN):
        await room.do(votes.ask_for_pace, user_id, Pace.RELAXED)
    assert len(await log(room)) == 2


async def test_a_plan_goes_with_its_owner_and_not_with_the_seat(room):
    await table_at(room, player(), player())
    await plan(room, BEN, RED_BLUE)
    await room.do(leave, BEN)
    await room.do(take, CY)
    await room.move(ADA, PURPLE_GREEN)
    assert [*(await room.table()).waits] == [1]


async def test_it_is_in_its_owner_s_export_alone(room):
    await table_at(room, player(), player())
    [before] = (await exported(room.tables, ADA))["tables"]
    await plan(room, BEN, RED_BLUE)
    [own] = (await exported(room.tables, BEN))["tables"]
    assert [turn["moves"] for turn in own["player"]["plan"]] == [[["take", ["red", "blue"]]]]
    assert (await exported(room.tables, ADA))["tables"] == [before]


@pytest.mark.parametrize("ended", [False, True])
async def test_deletion_leaves_nothing_of_it(room, ended):
    await table_at(room, player(), player())
    await plan(room, BEN, RED_BLUE)
    if ended:
        await room.do(resign, ADA)
    await privacy.forget(room.tables, BEN)
    [(record,)] = await room.rows("SELECT record FROM tables")
    assert "take" not in record


@pytest.mark.parametrize(
    ("people", "game", "computers", "user_id", "said"),
    [
        ([ADA, BEN], "alveola", 0, BEN, "no planning ahead"),
        ([ADA], "honk", 1, ADA, "no planning ahead"),
        ([ADA, BEN], "honk", 0, CY, "watching"),
    ],
)
async def test_who_may_not_plan_is_told_why(room, people, game, computers, user_id, said):
    loaded = await room.tables.read(await room.begin(people, game, computers=computers))
    assert not plan_editing.may_plan(loaded, user_id)
    with pytest.raises(Refusal, match=said):
        plan_editing.planner_seat(loaded, user_id)
