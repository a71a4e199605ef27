"""`/stats`: a person's record in this server."""

from collections.abc import Iterator, Sequence

import discord

from bot.store import club
from bot.store.club import Tally
from cogs.club import history
from cogs.club.sight import sight_of
from cogs.club.variants import position, variant
from cogs.kit.screen import Button, Screen
from cogs.kit.tables import FACES
from cogs.kit.tap import Tap
from cogs.kit.text import counted, literal

RIVALS = 5


async def show(tap: Tap, player: discord.User | discord.Member) -> None:
    sight, name = sight_of(tap), literal(player.display_name)
    async with tap.bot.store.reading() as db:
        tallies = await club.tallies(db, sight, player.id)
        ratings = await club.ratings_of(db, sight.guild_id, player.id)
        rivals = await club.rivalries(db, sight, player.id, RIVALS)
    if not tallies:
        who = "You have" if player.id == sight.user_id else f"**{name}** has"
        await tap.reply(Screen(f"{who} not finished a game here yet."))
        return
    lines = [f"## {name}", _record(tallies)]
    for key in FACES:
        if of_game := [tally for tally in tallies if tally.game == key]:
            lines += _game(key, of_game, ratings.get(key))
    if rivals:
        lines.append("### Head to head")
    for rival in rivals:
        level = f", {rival.level} level" if rival.level else ""
        lines.append(
            f"**{literal(rival.name)}**: {rival.ahead} ahead, {rival.behind} behind{level}"
        )
    button = Button("History", history.route(player.id), emoji="📚")
    await tap.reply(Screen("\n".join(lines), controls=[[button]]))


def _game(key: str, tallies: Sequence[Tally], rating: int | None) -> Iterator[str]:
    face = FACES[key]
    yield f"### {face.emoji} {face.title}" + ("" if rating is None else f" · rating {rating}")
    variants: dict[str, list[Tally]] = {}
    for tally in sorted(tallies, key=lambda tally: position(key, tally.options)):
        variants.setdefault(variant(key, tally.options), []).append(tally)
    for label, group in variants.items():
        line = f"{label}: {_record(group)}" if label else _record(group)
        scores = [tally.best for tally in group if tally.best is not None]
        yield f"{line}, best score **{max(scores)}**" if scores else line


def _record(tallies: Sequence[Tally]) -> str:
    played, won = sum(t.played for t in tallies), sum(t.won for t in tallies)
    return f"{counted(won, 'win')} in {counted(played, 'game')}"
