"""`/<game> new`, built from the arguments that all games share and the game's own options."""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

import discord
from discord import app_commands

from bot.records.pace import Pace
from bot.tables import opening
from bot.tables.opening import TableRequest
from cogs.discord_io.tap import Interaction, Tap
from cogs.kit.face import AnyFace
from cogs.kit.screen import Screen
from cogs.kit.text import shorten
from cogs.lobby.opening import absences_told, check_guest, venue_of
from cogs.wording.tables import PACES
from locales import N_, _
from rules.contract import Level, Refusal
from rules.phrase import Phrase

_LEVELS = {N_("Easy"): Level.EASY, N_("Normal"): Level.NORMAL, N_("Hard"): Level.HARD}


class Argument(NamedTuple):
    kind: Any
    description: str | Phrase
    choices: Mapping[str, str] = {}
    """Their values, by their labels."""


def described(phrase: str | Phrase) -> app_commands.locale_str:
    """A description for `bot.gateway.tree.Catalogues` to translate, placeholders and all."""
    return app_commands.locale_str(shorten(_(phrase), 100), phrase=phrase)


def table_arguments(face: AnyFace) -> dict[str, Argument]:
    """The game's own options, and the pace."""
    paces = {label: pace.value for pace, label in PACES.items()}
    return {
        **{o.field: Argument(str, o.description, {v: v for v in o.values}) for o in face.options},
        "pace": Argument(str, N_("How long a turn may take"), paces),
    }


def options_given(face: AnyFace, given: Mapping[str, Any]) -> Any:
    chosen = {o.field: o.values[given[o.field]] for o in face.options if given[o.field]}
    return face.new_options(**chosen)


def command_of(
    name: str,
    description: Phrase,
    arguments: Mapping[str, Argument],
    callback: Callable[..., Awaitable[None]],
) -> app_commands.Command[Any, ..., None]:
    """Every argument is optional, and reaches the callback by name."""
    # discord.py reads a command's arguments from its callback's signature.
    parameter = inspect.Parameter
    vars(callback)["__signature__"] = inspect.Signature(
        [
            parameter("interaction", parameter.POSITIONAL_OR_KEYWORD),
            *(
                parameter(key, parameter.KEYWORD_ONLY, default=None, annotation=argument.kind)
                for key, argument in arguments.items()
            ),
        ]
    )
    # All in one call, since each call resets the options that it leaves out. And on the callback,
    # since discord.py marks texts for translation only while it builds a command.
    descriptions = {key: described(each.description) for key, each in arguments.items()}
    app_commands.describe(**descriptions)(callback)
    choices = {
        key: [app_commands.Choice(name=label, value=value) for label, value in each.choices.items()]
        for key, each in arguments.items()
        if each.choices
    }
    app_commands.choices(**choices)(callback)
    return app_commands.Command(
        name=name,
        description=described(description),
        callback=callback,  # type: ignore[arg-type]
    )


def new_command(face: AnyFace) -> app_commands.Command[Any, ..., None]:
    guests = face.game.seat_counts[-1] - 1
    invites = ["invite", *(f"invite{number}" for number in range(2, guests + 1))]
    arguments = {
        **table_arguments(face),
        "players": Argument(
            app_commands.Range[int, 1, 99],
            Phrase(
                "Start as soon as this many have a seat, computers included ({most} at most)",
                most=guests + 1,
            ),
        ),
        "computers": Argument(app_commands.Range[int, 0, guests], N_("How many computers play")),
        "level": Argument(
            str,
            N_("How well the computers play (normal, unless you say)"),
            {label: level.value for label, level in _LEVELS.items()},
        ),
        "hints": Argument(
            bool, N_("Let players ask the computer for hints. The game is then unrated")
        ),
        invites[0]: Argument(discord.User, N_("Someone to invite")),
        **dict.fromkeys(invites[1:], Argument(discord.User, N_("Someone else to invite"))),
    }
    if face.game.cooperative:
        del arguments["hints"]

    async def new(interaction: Interaction, **given: Any) -> None:
        tap = await Tap.begin(interaction)
        invited = [given[name] for name in invites if given.get(name)]
        venue, request = venue_of(interaction), _request(face, interaction, given, invited)
        for guest in [] if venue.obstacle else invited:
            await check_guest(
                interaction, guest.id, guest.display_name, venue.place, is_bot=guest.bot
            )
        loaded = await opening.open_table(tap.bot.tables, venue, tap.user, request)
        await tap.at(loaded.table.id).show()
        if away := absences_told(loaded, request.invited):
            await tap.reply(Screen(away))
        else:
            await tap.dismiss()

    return command_of("new", Phrase("Open a table of {game}", game=face.title), arguments, new)


def _request(
    face: AnyFace, interaction: Interaction, given: dict[str, Any], invited: list[discord.User]
) -> TableRequest:
    options, players = options_given(face, given), given["players"] or 0
    seats = face.game.seats_for(options)
    computers = given["computers"]
    if computers is None:
        # Naming a level asks for an opponent, and in a DM there is no other to be had.
        needed = (players or seats[0]) - 1 if interaction.guild_id is None else 0
        computers = max(needed, 1 if given["level"] else 0)
    if (not players or players in seats) and computers > (room := (players or seats[-1]) - 1):
        raise Refusal(
            Phrase.plural(
                "There is room for {count} computer at most.",
                "There is room for {count} computers at most.",
                room,
            )
        )
    return TableRequest(
        game=face.game.key,
        options=options,
        pace=given["pace"] and Pace(given["pace"]),
        hints=bool(given.get("hints")),
        computers=[Level(given["level"] or Level.NORMAL)] * computers,
        invited=[guest.id for guest in invited],
        players=players,
    )
