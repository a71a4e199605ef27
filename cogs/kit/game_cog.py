"""The base of every game's cog: `new`, `rules`, and the way from a typed move to its table."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any, ClassVar, TypeAlias, TypeVar

from discord import app_commands
from discord.ext import commands

from bot.client import Tablebee
from bot.records.table import Status
from bot.tables import moves
from cogs.kit.face import AnyFace, Reader
from cogs.kit.finding import follow_one, tables_here
from cogs.kit.ids import Stamp
from cogs.kit.new_command import new_command
from cogs.kit.screen import Action
from cogs.kit.tables import FACES, reader_at, rules_route
from cogs.kit.tap import Interaction, Tap
from cogs.kit.text import folded, shorten
from rules.contract import Refusal

Offers: TypeAlias = Callable[[Reader[Any]], Iterable[tuple[str, str]]]
"""What a player could type just now, as pairs of a label and a value."""
Suggestions: TypeAlias = list[app_commands.Choice[str]]
T = TypeVar("T")


def suggesting(option: str, offers: Offers) -> Callable[[T], T]:
    """Give an option of a `GameCog`'s command autocomplete."""

    async def complete(interaction: Any, typed: str) -> Suggestions:
        cog: GameCog = interaction.command.binding
        return await cog.suggest(interaction, typed, offers)

    return app_commands.autocomplete(**{option: complete})


class GameCog(commands.GroupCog):
    """Subclass it with `name` set to the game's key, and add a command for each move."""

    face: ClassVar[AnyFace]

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        FACES[cls.face.game.key] = cls.face

    def __init__(self, bot: Tablebee) -> None:
        assert self.app_command is not None
        self.app_command.description = shorten(f"{self.face.title}: {self.face.pitch}", 100)
        self.app_command.add_command(new_command(self.face))

    @app_commands.command(description="Learn the game in two minutes")
    async def rules(self, interaction: Interaction) -> None:
        tap = await Tap.begin(interaction)
        key = self.face.game.key
        here = await tables_here(interaction, key)
        await tap.follow(rules_route(key, table_id=here[0].id if len(here) == 1 else 0))

    async def act(self, interaction: Any, intent: Callable[[Reader[Any]], Action]) -> None:
        """Do what `intent` makes of a typed command, exactly as if it had been tapped."""
        tap = await Tap.begin(interaction)
        choices, refusals = [], []
        for table in await tables_here(interaction, self.face.game.key):
            sitting = await tap.bot.tables.read(table.id)
            try:
                sitting.seat_of(tap.user.id)
                reader = reader_at(sitting, tap.user.id)
                action = intent(reader)
                choices.append((table, Stamp(table.id, sitting.table.decision).route(action)))
            except Refusal as refusal:
                refusals.append((sitting, refusal))
        if refusals and not choices:
            sitting, reason = refusals[-1]
            # Whose turn it is says more than what was wrong with the words.
            moves.mover_seat(sitting, tap.user.id, sitting.table.decision)
            raise reason
        await follow_one(tap, choices)

    async def suggest(self, interaction: Any, typed: str, offers: Offers) -> Suggestions:
        """The offers that match, those that begin as typed first."""
        labels: dict[str, str] = {}
        for table in await tables_here(interaction, self.face.game.key):
            if table.status is Status.PLAYING and table.seat_of(interaction.user.id) is not None:
                sitting = await interaction.client.tables.read(table.id)
                with suppress(Refusal):
                    labels |= {
                        v: label for label, v in offers(reader_at(sitting, interaction.user.id))
                    }
        words = [folded(word) for word in typed.split()]
        found = [
            v for v, label in labels.items() if all(w in folded(f"{v} {label}") for w in words)
        ]
        found.sort(key=lambda value: not folded(value).startswith(folded(typed)))
        return [app_commands.Choice(name=shorten(labels[v], 100), value=v) for v in found[:25]]
