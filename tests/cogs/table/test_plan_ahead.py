"""Plan ahead, as people meet it."""

import pytest

from cogs.discord_io import ids
from cogs.discord_io.verbs import Verb
from rules.honk.model import Take
from tests.club import Control
from tests.playing import waiting_for
from tests.rules.honk.positions import (
    BARNACLE,
    PINK_FOOTED,
    SNOW,
    cards,
    goose,
    player,
    position,
)

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")

HEAP = [goose(BARNACLE, 0), goose(PINK_FOOTED, 3), goose(SNOW, 6)]
RED_BLUE, PURPLE_GREEN = "🍓 red + 💧 blue", "🍇 purple + 🌱 green"


async def table_at(club, *players):
    """Ada is to move, and Ben sits next. Nobody has touched the table for a while."""
    table = await club.game("honk", len(players))
    with club.env.time_context():
        async with club.bot.tables.change(table.id) as loaded:
            loaded.table.players.sort(key=lambda each: each.name)
            loaded.state = position(HEAP, *players)
            for each in loaded.table.players:
                each.active_at = 0
            loaded.next_decision()
            loaded.restart_clocks()
        await club.bot.scheduler.follow_up(table.id, None)
    await club.env.settle()
    club.pings()
    return table


async def plan(club, table, person, *labels):
    shown = await table.board()
    for label in ("Plan ahead", *labels):
        shown = await club.tap(person, shown, label)
    return shown


async def hands(table):
    return [each.hand for each in (await table.loaded()).state.players]


async def test_two_turns_take_three_taps_show_to_nobody_and_are_played_with_no_ping(club):
    table = await table_at(club, player(), player("r"))
    record, sent = (await table.loaded()).table, len(club.env.http_requests)
    panel = await plan(club, table, club.ben, RED_BLUE, "Feed Barnacle")
    assert f"`1.` Take {RED_BLUE}.\n`2.` Feed the Barnacle goose: 1 egg." in panel.text
    assert panel.labels == ["Change plan", "Drop plan"]
    assert not [r for r in club.env.http_requests[sent:] if r.path.startswith("/channels")]
    planned = (await table.loaded()).table
    planned.players[1].plan = ()
    assert planned == record
    await club.restart()
    for _ in range(2):
        assert await club.tap(club.ada, await table.board(), PURPLE_GREEN) is None
    assert "**Ben** fed the Barnacle goose" in (await table.board()).text
    assert not club.pings()


async def test_it_is_offered_after_a_tap_a_command_and_a_turn_in_the_queue(club):
    table = await table_at(club, player(), player())
    after_tap = await club.tap(club.ada, await table.board(), RED_BLUE)
    assert after_tap.labels == ["Plan ahead"]
    typed = await club.type(club.ben, "honk take", cards="red blue", channel=await table.place())
    assert typed.labels == ["Plan ahead"]
    await waiting_for(club, club.ada, "honigtoepfchen")
    queue = await club.tap(club.ada, await club.type(club.ada, "turns"), "Play my turns")
    panel = await club.tap(club.ada, await club.tap(club.ada, queue, RED_BLUE), "Plan ahead")
    panel = await club.tap(club.ada, panel, PURPLE_GREEN)
    assert "Honigtöpfchen" in (await club.tap(club.ada, panel, "Next table")).text


async def test_describe_tells_the_position_that_is_expected_and_not_the_live_one(club):
    table = await table_at(club, player(), player("rrb"))
    with club.env.time_context():
        async with club.bot.tables.change_person(club.ben.id) as person:
            person.worded = True
    described = await plan(club, table, club.ben, "Barnacle", "Describe")
    assert "Pink-footed (A)" in described.text
    assert "**Ben**: no food; 1 Barnacle" in described.text
    assert RED_BLUE in (await club.tap(club.ben, described, "Back to the controls")).labels


async def test_at_a_live_table_only_the_board_offers_it(club):
    table = await club.game("honk", 2, pace="live")
    [mover] = await table.to_act()
    assert await club.tap(mover, await table.board(), RED_BLUE) is None
    assert "Plan ahead" in (await table.board()).labels


@pytest.mark.parametrize("game", ["honigtoepfchen", "honeypot", "alveola"])
async def test_a_game_that_cannot_be_foreseen_offers_none(club, game):
    board = await (await waiting_for(club, club.ada, game)).board()
    assert "Plan ahead" not in board.labels


async def test_the_ping_and_the_queue_say_why_it_stopped_but_not_what_it_was(club):
    table = await table_at(club, player("rrb"), player("r"))
    await plan(club, table, club.ben, RED_BLUE, "Feed Barnacle")
    await club.tap(club.ada, await table.board(), "Feed Barnacle")
    [ping] = club.pings()
    why = "Your plan stopped, as a goose that it counted on is gone or covered."
    assert ping.text.splitlines()[:2] == [f"Your turn in HONK! · {club.ben.mention}", why]
    queue = await club.tap(club.ben, await club.type(club.ben, "turns"), "Play my turns")
    assert why in queue.text
    await club.tap(club.ben, queue, PURPLE_GREEN)
    assert why not in (await table.board()).text


async def test_a_move_out_of_turn_can_be_planned_with_one_button(club):
    table = await table_at(club, player(), player("r"))
    place = await table.place()
    asked = await club.type(club.ben, "honk take", cards="red blue", channel=place)
    assert (asked.labels, RED_BLUE in asked.text) == (["Plan it"], True)
    assert not (await table.loaded()).table.players[1].plan
    await club.tap(club.ben, asked, "Plan it")
    either = await club.tap(club.ben, await table.board(), PURPLE_GREEN)
    assert either.labels == ["Plan it instead", "Plan it after that"]
    too_dear = await club.type(club.ben, "honk feed", goose="snow", channel=place)
    assert too_dear.labels == ["Plan ahead"]
    asked = await club.type(club.ben, "honk feed", goose="barnacle", channel=place)
    assert asked.labels == ["Plan it after that"]
    assert "`2.` Feed the Barnacle" in (await club.tap(club.ben, asked, "Plan it")).text


async def test_a_turn_with_a_discard_is_not_set_until_it_is_whole(club):
    table = await table_at(club, player(), player("yyppgg"))
    asked = await club.type(club.ben, "honk take", cards="red blue", channel=await table.place())
    panel = await club.tap(club.ben, asked, "Plan it")
    assert "Now discard 1 card" in panel.text
    assert not (await table.loaded()).table.players[1].plan
    assert "then discard 🌱 green." in (await club.tap(club.ben, panel, "🌱 green")).text
    await club.tap(club.ada, await table.board(), PURPLE_GREEN)
    assert (await hands(table))[1] == cards("yyrppgb")


async def test_it_can_be_seen_changed_and_dropped(club):
    table = await table_at(club, player(), player("r"))
    await plan(club, table, club.ben, RED_BLUE, "Feed Barnacle")
    changing = await plan(club, table, club.ben, "Change plan")
    assert "`2.` Feed the Barnacle" in changing.text
    changed = await club.tap(club.ben, changing, PURPLE_GREEN)
    assert f"`1.` Take {PURPLE_GREEN}.\n-#" in changed.text
    assert "is dropped" in (await club.tap(club.ben, changed, "Drop plan")).text
    await club.tap(club.ada, await table.board(), PURPLE_GREEN)
    assert await table.to_act() == [club.ben]


async def test_a_double_tap_sets_one_turn_and_a_late_one_none(club):
    table = await table_at(club, player(), player())
    panel = await plan(club, table, club.ben)
    await club.tap_together(*[(club.ben, panel, RED_BLUE)] * 2)
    await club.tap(club.ada, await table.board(), PURPLE_GREEN)
    assert "Things have changed" in (await club.tap(club.ben, panel, RED_BLUE)).text
    await club.tap(club.ada, await table.board(), PURPLE_GREEN)
    assert "It is your turn now" in (await club.tap(club.ben, panel, RED_BLUE)).text
    assert (await hands(table))[1] == cards("rb")


async def test_a_second_turn_is_never_added_to_another_first_than_the_one_shown(club):
    table = await table_at(club, player(), player())
    older = await plan(club, table, club.ben, RED_BLUE)
    await plan(club, table, club.ben, "Change plan", PURPLE_GREEN)
    assert "Things have changed" in (await club.tap(club.ben, older, RED_BLUE)).text
    loaded = await table.loaded()
    assert [loaded.moves(t.moves) for t in loaded.table.players[1].plan] == [(Take(cards("pg")),)]


async def test_its_owner_is_warned_when_it_is_going_to_stop(club):
    table = await table_at(club, player("rrb"), player(), player("rrb"))
    assert "will stop" not in (await plan(club, table, club.cy, "Feed Barnacle")).text
    await club.tap(club.ada, await table.board(), "Feed Barnacle")
    panel = await plan(club, table, club.cy)
    assert "will stop" in panel.text
    assert panel.labels == ["Change plan", "Drop plan"]


async def test_a_control_reaches_only_the_plan_of_whoever_taps_it(club):
    table = await table_at(club, player(), player(), player())
    panel = await plan(club, table, club.ben, RED_BLUE)
    assert RED_BLUE not in (await club.tap(club.cy, panel, PURPLE_GREEN)).text
    assert "no plan left" in (await club.tap(club.cy, panel, "Drop plan")).text
    assert "watching" in (await club.tap(club.dee, await table.board(), "Plan ahead")).text
    record = (await table.loaded()).table
    route = Verb.PLAN_TURN(0, "0", "99", table=table.id, decision=record.decision)
    await club.tap(club.ben, await table.board(), Control("", ids.write(route)))
    assert [len(p.plan) for p in (await table.loaded()).table.players] == [0, 1, 0]


async def test_a_digest_says_why_a_plan_stopped(club):
    await club.type(club.ben, "reminders", where="digest")
    table = await table_at(club, player("rrb"), player("r"))
    await plan(club, table, club.ben, RED_BLUE, "Feed Barnacle")
    await club.tap(club.ada, await table.board(), "Feed Barnacle")
    await club.wait(23 * 3600)
    [digest] = [ping for ping in club.pings() if "You are wanted" in ping.text]
    assert "Your plan stopped" in digest.text
