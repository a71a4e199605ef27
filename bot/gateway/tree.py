"""The slash commands' way in."""

import discord
from discord import app_commands

import locales

_Where = app_commands.TranslationContextLocation
_TRANSLATED = (
    _Where.command_description,
    _Where.group_description,
    _Where.parameter_description,
    _Where.choice_name,
)


_LONGEST = 100


class NotOffered(app_commands.CheckFailure):
    def __init__(self, option: str) -> None:
        super().__init__(option)
        self.option = option


class Catalogues(app_commands.Translator):
    """Translates descriptions and choices. The names of commands and options stay as they are."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        code = locales.spoken(locale.value)
        if code == locales.ENGLISH or context.location not in _TRANSLATED:
            return None
        with locales.speaking(code):
            text = locales._(string.extras.get("phrase", string.message))
        return text if len(text) <= _LONGEST else f"{text[: _LONGEST - 1]}…"


class Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: discord.Interaction, /) -> bool:
        """discord.py trusts choices and ranges, but Discord may hold an older list of commands."""
        locales.speak(interaction.locale.value)
        command = interaction.command
        is_typed = interaction.type is discord.InteractionType.application_command
        if is_typed and isinstance(command, app_commands.Command):
            for name, value in interaction.namespace:
                option = next((p for p in command.parameters if p.display_name == name), None)
                if option and not _offers(option, value):
                    raise NotOffered(name)
        return True


def _offers(option: app_commands.Parameter, value: object) -> bool:
    if option.choices:
        return any(choice.value == value for choice in option.choices)
    if isinstance(value, int):
        low, high = option.min_value, option.max_value
        return (low is None or value >= low) and (high is None or value <= high)
    return True
