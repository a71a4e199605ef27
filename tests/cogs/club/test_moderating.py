"""`/settings`, moderators' commands, limits, and undo as the table sees it."""

from functools import partial

import discord
import pytest

from bot.club import server_settings
from bot.records.pace import Pace
from bot.records.table import Status
from bot.tables import service
from tests.club import Control
from tests.cogs.club.games import change, played
from tests.room import play_on


async def test_settings_are_kept_and_obeyed(club):
    manager, den = club.member("Hal", manage_guild=True), club.guild.create_text_channel("den")
    panel = await club.type(manager, "settings", add_channel=den)
    for label in ("Turn threads off", "Relaxed"):
        panel = await club.tap(manager, panel, label)
    await club.restart()
    assert den.mention in (await club.type(club.ada, "honk new")).text
    table = await club.game("honk", 2, channel=den)
    assert (await table.place()).id == den.id
    assert (await table.loaded()).table.pace is Pace.RELAXED

    panel = await club.tap(manager, panel, "Add this channel")
    panel = await club.tap(manager, panel, "#den")
    assert club.channel.mention in (await club.type(club.ada, "honk new", channel=den)).text
    await club.tap(manager, panel, "Any channel")
    await club.lobby("honk", 1, channel=den)


async def test_a_servers_language_is_kept_and_can_be_left_open_again(club):
    manager = club.member("Hal", manage_guild=True)
    panel = await club.type(manager, "settings")
    for label, code in [("Français", "fr"), ("English", "en"), ("whoever opens", None)]:
        assert label not in panel.text
        panel = await club.tap(manager, panel, label)
        assert label in panel.text
        assert (await server_settings.read(club.bot.tables, club.guild.id)).language == code


async def test_a_channel_that_the_bot_cannot_view_is_not_called_by_its_stand_in_name(club):
    manager = club.member("Hal", manage_guild=True)
    overwrites = {club.guild.me: discord.PermissionOverwrite(view_channel=False)}
    hidden = club.guild.create_text_channel("___hidden___", overwrites=overwrites)
    await club.env.settle()
    panel = await club.type(manager, "settings", add_channel=hidden)
    assert "___hidden___" not in " ".join([panel.text, *panel.labels])
    assert hidden.mention in panel.text
    assert hidden.mention not in (await club.tap(manager, panel, "cannot view")).text


async def test_the_bot_itself_checks_for_manage_server(club):
    moderator = club.member("Hal", manage_messages=True)
    assert "settings" not in moderator.available_commands(club.channel)
    [command] = [c for c in await club.bot.tree.fetch_commands() if c.name == "settings"]
    club.guild.set_command_permissions(command, {moderator: True})
    refusal = await club.type(moderator, "settings")
    assert "Manage Server" in refusal.text
    answer = await club.tap(moderator, refusal, Control("", "settings:0:0:threads|off"))
    assert "Manage Server" in answer.text
    assert (await (await club.game("honk", 2)).place()).is_thread


async def test_settings_refuse_what_they_cannot_keep(club, monkeypatch):
    monkeypatch.setattr(server_settings, "MOST_CHANNELS", 1)
    manager, den = club.member("Hal", manage_guild=True), club.guild.create_text_channel("den")
    panel = await club.type(manager, "settings", add_channel=den)
    assert "limit is 1" in (await club.tap(manager, panel, "Add this channel")).text
    for arg in ("pace|fast", "threads|maybe", "add|x", "language|xx"):
        assert (
            "not know" in (await club.tap(manager, panel, Control("", f"settings:0:0:{arg}"))).text
        )
    assert (await club.type(manager, "settings", add_channel=den)).text == panel.text


async def test_a_moderator_frees_a_seat_and_ends_a_table(club):
    moderator, table = club.member("Hal", manage_messages=True), await club.game("honk", 3)
    assert "for moderators" in (await club.type(club.ada, "table free", player=club.ben)).text
    assert "or a moderator" in (await club.type(club.gus, "table abandon")).text
    assert "no seat" in (await club.type(moderator, "table free", player=club.gus)).text

    await club.type(moderator, "table free", player=club.ben)
    assert "cannot come back" in (await club.tap(club.ben, await table.board(), "Take a seat")).text
    await club.tap(club.gus, await table.board(), "Take a seat")
    assert (await table.loaded()).table.people[1] == club.gus.id

    await club.tap(moderator, await club.type(moderator, "table abandon"), "End it now")
    assert (await table.loaded()).table.status is Status.ABANDONED
    assert "A moderator freed the seat of **Ben**" in (await table.board()).text


async def test_limits_are_refused_clearly_and_lift_when_a_table_closes(club, monkeypatch):
    monkeypatch.setattr(service, "MOST_PER_PERSON", 1)
    monkeypatch.setattr(service, "MOST_PER_SERVER", 2)
    first = await club.lobby("honk", [club.ada])
    assert "1 open tables, which is the limit" in (await club.type(club.ada, "honk new")).text
    second = await club.lobby("honk", [club.ben])
    assert "the limit" in (await club.tap(club.ada, await second.board(), "Join")).text
    assert "This server has 2 open tables" in (await club.type(club.cy, "honk new")).text
    await club.tap(club.ada, await first.board(), "Leave")
    await club.lobby("honk", [club.ada])


async def test_a_double_tap_on_undo_takes_back_one_move_and_the_table_is_told(club):
    table = await club.game("honigtoepfchen", 1)
    states = await change(table, partial(play_on, count=3))
    more = await club.tap(club.ada, await table.board(), "More")
    await club.tap_together(*[(club.ada, more, "Undo")] * 2)
    assert (await table.loaded()).state == states[1]
    assert "**Ada** took their last move back" in (await table.board()).text
    await club.type(club.ada, "table undo")
    assert (await table.loaded()).state == states[0]


async def test_an_undo_that_needs_consent_is_put_to_the_table(club):
    table = await club.game("honigtoepfchen", 2)
    [mover], before = await table.to_act(), await table.loaded()
    await change(table, partial(play_on, count=1))
    assert "It is up to" in (await club.type(mover, "table undo")).text
    await club.tap(club.ben if mover is club.ada else club.ada, await table.board(), "Agree")
    assert (await table.loaded()).state == before.state


@pytest.mark.parametrize(
    ("terms", "why"), [({"hints": True}, "hints"), ({"computers": 1}, "a comp")]
)
async def test_the_table_says_that_it_is_unrated(club, terms, why):
    lobby = await club.lobby("honk", 2, **terms)
    assert f"Unrated: {why}" in (await lobby.board()).text
    if "hints" in terms:
        assert "Unrated" in (await (await club.game("honk", 2, **terms)).board()).text
        assert "was unrated" in (await (await played(club, "honk", 2, **terms)).board()).text
