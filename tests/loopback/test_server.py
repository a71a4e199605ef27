import asyncio
import io

import aiohttp
import discord as dpy
import pytest

from tests.loopback import openapi
from tests.loopback.model import ATTACH, SEND, USUAL, VIEW


def board(label="Feed"):
    view = dpy.ui.LayoutView()
    view.add_item(dpy.ui.MediaGallery(dpy.MediaGalleryItem("attachment://board.png")))
    view.add_item(dpy.ui.ActionRow(dpy.ui.Button(label=label, custom_id="feed")))
    view.stop()
    return view


def picture():
    return dpy.File(io.BytesIO(b"picture"), "board.png")


async def code_of(call):
    with pytest.raises(dpy.HTTPException) as raised:
        await call
    return raised.value.code


@pytest.fixture
async def tap(discord, client, channel, place):
    """A tap that is waiting for its answer, as the client sees it."""
    await place.send(view=board(), file=picture())
    heard = asyncio.ensure_future(client.wait_for("interaction"))
    tapping = asyncio.create_task(discord.person("Ada").tap(await discord.board(channel), "Feed"))
    yield await heard
    tapping.cancel()


async def test_a_tap_edits_its_message(discord, channel, tap):
    await tap.response.defer()
    await tap.edit_original_response(view=board("Take"), attachments=[picture()])
    (message,) = channel.public()
    assert ([control.label for control in message.controls], len(message.files)) == (["Take"], 1)
    assert tap.user.display_name == "Ada"


async def test_an_interaction_is_acknowledged_once(discord, tap):
    await tap.response.defer()
    assert await code_of(dpy.InteractionResponse(tap).defer()) == 40060
    assert "already been acknowledged" in discord.mistakes.pop()


async def test_an_interaction_must_be_acknowledged_first_and_within_three_seconds(discord, tap):
    assert await code_of(tap.followup.send("early")) == 10015
    discord.interactions[tap.token].sent_at -= 3
    assert await code_of(tap.response.defer()) == 10062


async def test_a_token_lasts_fifteen_minutes(discord, tap):
    await tap.response.defer()
    discord.interactions[tap.token].sent_at -= 14 * 60
    await tap.followup.send("in time")
    discord.interactions[tap.token].sent_at -= 60
    assert await code_of(tap.followup.send("late")) == 50027


async def test_thinking_fixes_who_sees_the_reply(channel, place, tap):
    await tap.response.defer(thinking=True, ephemeral=True)
    reply = await tap.followup.send("secret", ephemeral=False)
    assert channel.messages[reply.id].private
    assert await code_of(place.get_partial_message(reply.id).edit(content="x")) == 10008


async def test_a_command_arrives_with_its_options(discord, client, channel):
    tree, group = (
        dpy.app_commands.CommandTree(client),
        dpy.app_commands.Group(name="g", description="d"),
    )

    @group.command()
    async def greet(interaction, who: dpy.Member, word: str):
        await interaction.response.send_message(f"{word} {who.display_name}")

    @greet.autocomplete("word")
    async def words(interaction, typed):
        return [dpy.app_commands.Choice(name=typed + "llo", value="1")]

    tree.add_command(group)
    await tree.sync()
    ada, ben = discord.person("Ada"), discord.person("Ben")
    reply = await ada.reply_to(await ada.command(channel, "g greet", who=ben, word="Hello"))
    assert reply.text == "Hello Ben"
    assert (await ada.suggestions(channel, "g greet", "word", word="He"))[0]["name"] == "Hello"


async def test_only_a_new_message_that_allows_it_pings(channel, place):
    only_one = dpy.AllowedMentions(users=[dpy.Object(1)], everyone=False, roles=False)
    sent = await place.send("<@1> <@2>", allowed_mentions=only_one)
    await sent.edit(content="<@3>")
    assert channel.messages[sent.id].pings == {1}


async def test_a_nonce_makes_a_lost_reply_harmless(discord, channel, place):
    discord.faults.lose_reply("POST /channels/*/messages")
    with pytest.raises(aiohttp.ClientError):
        await place.send("once", nonce="n")
    again = await place.send("once", nonce="n")
    assert list(channel.messages) == [again.id]


@pytest.mark.parametrize(("missing", "code"), [(VIEW, 50001), (SEND, 50013), (ATTACH, 50013)])
async def test_permissions_are_enforced_and_announced(
    discord, client, channel, place, missing, code
):
    updated = asyncio.ensure_future(client.wait_for("guild_channel_update"))
    discord.change(channel, granted=USUAL & ~missing)
    _, cached = await updated
    assert not cached.permissions_for(cached.guild.me).value & missing
    assert await code_of(place.send(file=picture())) == code


async def test_a_thread_archives_reopens_locks_and_goes(discord, channel, place):
    lobby = await place.send("lobby")
    made = await lobby.create_thread(name="game")
    assert await code_of(lobby.create_thread(name="again")) == 160004
    message, (thread,) = await made.send("board"), channel.threads

    discord.change(thread, archived=True)
    assert await code_of(message.edit(content="next")) == 50083
    await made.send("wake up")
    assert not thread.archived

    discord.change(thread, archived=True, locked=True)
    assert await code_of(made.send("let me in")) == 160005
    discord.delete_channel(channel)
    assert await code_of(made.send("anyone?")) == 10003


async def test_closed_dms_and_departed_members(discord, client, channel):
    ada = discord.person("Ada")
    dm = await client.create_dm(dpy.Object(ada.id))
    await dm.send("your turn")
    ada.user.accepts_dms = False
    assert await code_of(dm.send("your turn")) == 50007
    channel.guild.departed.add(ada.id)
    assert await code_of(client.guilds[0].fetch_member(ada.id)) == 10007


async def test_the_rate_limit_is_one_that_a_client_can_obey(discord, client):
    places = [client.get_partial_messageable(discord.channel().id) for _ in range(110)]
    await asyncio.gather(*(place.send("hello") for place in places))
    sent = [r.answered_at for r in discord.calls("POST /channels") if r.status == 200]
    assert len(sent) == 110
    assert max(sent) - min(sent) > 1


async def test_a_fault_strikes_what_it_names_as_often_as_it_says(discord, place):
    discord.faults.rate_limit("POST /channels/*", retry_after=0.01, times=2)
    discord.faults.fail("PATCH *", status=503)
    sent = await place.send("hello")
    with pytest.raises(dpy.DiscordServerError):
        await sent.edit(content="again")
    await sent.edit(content="again")
    assert [r.status for r in discord.requests[-5:]] == [429, 429, 200, 503, 200]


async def test_delays_add_up(discord, place):
    discord.faults.latency = 0.06
    discord.faults.slow(seconds=0.05)
    await place.send("hello")
    assert discord.requests[-1].answered_at - discord.requests[-1].at >= 0.1


async def test_events_wait_for_a_dropped_gateway_to_resume(discord, client):
    heard = asyncio.ensure_future(client.wait_for("guild_channel_create", timeout=10))
    dropping = asyncio.create_task(discord.gateway.drop())
    await asyncio.sleep(0)
    made = discord.channel("meanwhile")
    await dropping
    assert (await heard).id == made.id
    assert (discord.gateway.resumes, len(discord.gateway.identified)) == (1, 1)


@pytest.mark.skipif(not openapi.description(), reason="TABLEBEE_OPENAPI is not set")
def test_the_api_description_tells_good_from_bad():
    route = "POST /channels/{channel_id}/messages"
    assert openapi.problem(route, {"content": "hello"}) is None
    assert "$.flags" in openapi.problem(route, {"flags": "many"})
