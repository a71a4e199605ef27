"""Share: a finished game as an animation of what a spectator saw, posted once."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import TypeVar

from bot.club import lists
from bot.work.drawing_pool import Rank
from cogs.club.story import begun_game, readable
from cogs.discord_io.faults import DISCORD_ERRORS, describe
from cogs.discord_io.posting import send
from cogs.discord_io.tap import Tap, tapped
from cogs.discord_io.verbs import Verb
from cogs.kit.screen import Button, Link, Picture, Screen
from cogs.wording.results import result_line
from cogs.wording.tables import FACES, names_at, picture_of
from locales import _, listing, speaking
from render.kit import animation
from rules.contract import Refusal

_T = TypeVar("_T")
MOST_BYTES = 3_000_000
_MOST_FRAMES = 36
_PLAYING, _SLOWEST, _ENDING = 16_000, 800, 3500
"""Milliseconds: for all frames but the last, for one of those, and for the last."""


@tapped(Verb.SHARE, leisure=True)
async def share(tap: Tap) -> None:
    with readable():
        loaded = await begun_game(tap)
        views = await lists.views_to_share(tap.bot.tables, loaded, tap.user.id)
    table, face = loaded.table, FACES[loaded.table.game]

    async def paint(job: Callable[[], bytes]) -> bytes:
        return await tap.bot.drawing_pool.paint(job, Rank.LEISURE, table.guild_id, tap.user.id)

    with speaking(loaded.language):
        names, pictures = names_at(table), [face.picture(view) for view in _spread(views)[:-1]]
        pictures.append(picture_of(loaded))
        players = listing(names[seat] for seat in range(len(table.players)))
        text = f"{face.emoji} **{face.title}** · {players}\n{result_line(loaded)}"
        alt = _("The whole game, animated. It ends so: {position}", position=pictures[-1].alt)
        replay = Button(_("Replay"), Verb.REPLAY(table=table.id), emoji="🎞️")
        screen = Screen(text, Picture(pictures[-1].draw, alt), [[replay]])
    file = await animated(pictures, paint)
    # Where the lobby was, since few but its players look into a game's thread.
    channel_id = (
        table.messages.lobby.channel_id if table.messages.lobby else table.messages.place_id
    )
    try:
        posted = await send(tap.bot, channel_id, screen, (), f"share {table.id}", file)
    except DISCORD_ERRORS as error:
        raise Refusal(
            "Discord did not take the message ({error}).", error=describe(error)
        ) from None
    async with tap.change() as loaded:
        lists.note_shared(loaded)
    if table.guild_id and channel_id != tap.interaction.channel_id:
        url = f"https://discord.com/channels/{table.guild_id}/{channel_id}/{posted.message_id}"
        await tap.note(
            Screen(_("The game is posted."), controls=[[Button(_("See it"), Link(url))]])
        )


async def animated(
    pictures: Sequence[Picture], paint: Callable[[Callable[[], bytes]], Awaitable[bytes]]
) -> bytes:
    """With fewer frames, if it would be too long or too large."""
    pictures = _spread(pictures)
    while True:
        each = min(_SLOWEST, _PLAYING // len(pictures) // 10 * 10)
        frames, before = [], None
        for number, picture in enumerate(pictures, 1):
            shown_for = _ENDING if number == len(pictures) else each
            frames.append(
                await paint(
                    partial(animation.frame, before, picture.draw, picture.language, shown_for)
                )
            )
            before = picture.draw
        if len(file := animation.gif(frames)) <= MOST_BYTES:
            return file
        pictures = pictures[::-2][::-1]


def _spread(items: Sequence[_T]) -> Sequence[_T]:
    """Evenly from the first to the last."""
    count = min(len(items), _MOST_FRAMES)
    return [items[-1 - n * (len(items) - 1) // max(1, count - 1)] for n in reversed(range(count))]
