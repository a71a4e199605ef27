"""The way in for every tap, and the one place where errors are answered."""

import logging
from contextlib import suppress

import discord
import msgspec
from discord import app_commands
from discord.ext import commands

from bot.delivery.presenter import Unavailable
from bot.gateway.tree import NotOffered
from bot.records.messages import Posted
from bot.store import StoreError
from bot.tables.loaded import GameOver
from bot.tables.moves import Mistimed
from cogs import controls  # noqa: F401
from cogs.board.live_board import game_over_screen
from cogs.discord_io import ids
from cogs.discord_io.client import Client
from cogs.discord_io.message import controls_on
from cogs.discord_io.tap import HANDLERS, Interaction, Tap, TurnedAway
from cogs.discord_io.verbs import UnknownControl, Verb
from cogs.kit.screen import Route, Screen
from cogs.kit.typed import Ambiguous
from cogs.table import play
from cogs.wording.tables import refusal_text
from locales import _
from rules.contract import Refusal

log = logging.getLogger(__name__)

_LIVE = (Verb.JOIN, Verb.MORE, Verb.REMATCH, Verb.SHARE)
"""A public message with one of these verbs is a lobby, a board or a final board."""


class Router(commands.Cog):
    def __init__(self, bot: Client) -> None:
        assert HANDLERS.keys() == {*Verb}, f"unhandled: { ({*Verb} - HANDLERS.keys()) }"
        bot.tree.error(_on_command_error)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        route = _route_of(interaction)
        with suppress(TurnedAway):
            tap, stray = await Tap.begin(interaction, route), None
            try:
                if route is None:
                    raise UnknownControl
                stray = await _unrecorded_board(tap)
                await tap.follow(route)
            except Exception as error:
                await _answer(tap, error)
            if stray:
                with suppress(Refusal, StoreError, msgspec.DecodeError):  # They have an answer.
                    await tap.bot.boards.remove_if_stray(tap.route.table_id, stray, interaction)


async def _unrecorded_board(tap: Tap) -> Posted | None:
    """Asked before the tap is followed, after which a true board too may have been replaced."""
    message, table_id = tap.interaction.message, tap.route.table_id
    assert message is not None
    if tap.in_panel:
        return None
    verbs = {route.verb for route in tap.routes_beside if route.table_id == table_id}
    announces = Verb.BOARD in verbs and message.attachments  # A reminder has no picture.
    if not (announces or verbs.intersection(_LIVE)):
        return None
    posted = Posted(message.channel.id, message.id)
    return None if await tap.bot.boards.is_on_record(table_id, posted) else posted


def _route_of(interaction: Interaction) -> Route | None:
    """A button's route is its id. A menu's is the value chosen, if the menu does offer that."""
    data = dict(interaction.data or {})
    custom_id = str(data.get("custom_id"))
    offered = [
        option.value
        for control in controls_on(interaction.message)
        if isinstance(control, discord.SelectMenu) and control.custom_id == custom_id
        for option in control.options
    ]
    chosen = next((value for value in offered if data.get("values") == [value]), custom_id)
    return ids.read(chosen)


async def _on_command_error(interaction: Interaction, error: app_commands.AppCommandError) -> None:
    if interaction.type is discord.InteractionType.autocomplete:
        log.warning("Autocomplete failed: %s", error)
        return
    try:
        tap = await Tap.begin(interaction)
    except TurnedAway:
        return
    if isinstance(error, app_commands.CommandInvokeError):
        await _answer(tap, error.original)
    elif isinstance(error, NotOffered):
        await _answer(
            tap, Refusal("That is not a value that I offer for `{option}`.", option=error.option)
        )
    elif isinstance(error, app_commands.TransformerError):
        await _answer(tap, Refusal("One of those options is not a value that I offer."))
    elif isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        await _answer(tap, Refusal("That command has changed. Restart Discord and type it again."))
    else:
        await _answer(tap, error)


async def _answer(tap: Tap, error: Exception) -> None:
    if isinstance(error, TurnedAway):
        return
    if isinstance(error, Mistimed):
        try:
            await play.catch_player_up(tap, error)
        except Exception as another:
            await _answer(tap, another)
    else:
        await tap.note(_screen_for(tap, error))


def _screen_for(tap: Tap, error: Exception) -> Screen:
    if isinstance(error, GameOver):
        return game_over_screen(error, tap.user.id, tap.interaction.channel_id)
    if isinstance(error, Ambiguous):
        return error.screen()
    if isinstance(error, Refusal):
        return Screen(refusal_text(error))
    if isinstance(error, Unavailable):
        log.warning("A tap could not be answered: %s", error)
        return Screen(_("Discord is not answering me, and nothing has changed. Try again soon."))
    if isinstance(error, StoreError):
        log.error("The database failed at table %s: %s", tap.route.table_id or "-", error)
        return Screen(
            _(
                "I could not save that ({error}), so nothing has changed and nothing is lost. "
                "Try again in a moment. If it goes on, tell whoever runs this bot.",
                error=error,
            )
        )
    log.error("Unexpected error at table %s", tap.route.table_id or "-", exc_info=error)
    return Screen(
        _(
            "Something went wrong on my side, and it has been logged. Every move that was "
            "shown is safe. `/board` shows how the game stands; `/privacy` says where to "
            "report a problem."
        )
    )
