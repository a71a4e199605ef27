"""`/stats`: a person's record in this server."""

from collections.abc import Iterator, Sequence

import discord

from bot.club import lists
from bot.club.lists import Rivalry, Tally
from cogs.club.puzzle import streak_lines
from cogs.discord_io.tap import Tap
from cogs.discord_io.verbs import Verb
from cogs.discord_io.viewer import sight_of
from cogs.events.lists import title_lines
from cogs.kit.screen import Button, Screen
from cogs.kit.text import literal
from cogs.wording.tables import FACES
from cogs.wording.variants import position, variant
from locales import _, ngettext

RIVALS = 5


async def show(tap: Tap, player: discord.User | discord.Member) -> None:
    sight, name = sight_of(tap), literal(player.display_name)
    tallies, ratings, rivals = await lists.record_of(tap.bot.tables, sight, player.id, RIVALS)
    puzzles = await streak_lines(tap, player.id)
    if not tallies:
        if player.id == tap.user.id:
            text = _("You have not finished a game here yet.")
        else:
            text = _("**{name}** has not finished a game here yet.", name=name)
        await tap.reply(Screen("\n".join([text, *puzzles])))
        return
    lines = [f"## {name}", _record(tallies), *await title_lines(tap.bot.tables, sight, player.id)]
    lines += puzzles
    for key in FACES:
        if of_game := [tally for tally in tallies if tally.game == key]:
            lines += _game(key, of_game, ratings.get(key))
    if rivals:
        lines += ["### " + _("Head to head"), *map(_rivalry, rivals)]
    button = Button(_("History"), Verb.HISTORY(player.id), emoji="📚")
    await tap.reply(Screen("\n".join(lines), controls=[[button]]))


def _game(key: str, tallies: Sequence[Tally], rating: int | None) -> Iterator[str]:
    heading = f"### {FACES[key].emoji} {FACES[key].title}"
    yield heading if rating is None else f"{heading} · " + _("rating {rating}", rating=rating)
    # Options that were stored differently but read alike share a line.
    variants: dict[str, list[Tally]] = {}
    for tally in sorted(tallies, key=lambda tally: position(key, tally.options)):
        variants.setdefault(variant(key, tally.options), []).append(tally)
    for label, group in variants.items():
        line = _record(group)
        if scores := [tally.best for tally in group if tally.best is not None]:
            line = _("{record}, best score **{score}**", record=line, score=max(scores))
        yield _("{variant}: {record}", variant=label, record=line) if label else line


def _record(tallies: Sequence[Tally]) -> str:
    wins = ngettext("{count} win", "{count} wins", sum(t.won for t in tallies))
    played = sum(t.played for t in tallies)
    return ngettext("{wins} in {count} game", "{wins} in {count} games", played, wins=wins)


def _rivalry(rival: Rivalry) -> str:
    facts = rival._asdict() | {"name": literal(rival.name)}
    if rival.level:
        return _("**{name}**: {ahead} ahead, {behind} behind, {level} level", **facts)
    return _("**{name}**: {ahead} ahead, {behind} behind", **facts)
