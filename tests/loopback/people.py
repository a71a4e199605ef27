"""People who type commands and tap controls. Each call returns once the bot has acknowledged."""

from tests.loopback import payloads
from tests.loopback.answers import ACKNOWLEDGE_WITHIN
from tests.loopback.limits import BUTTON, MENU
from tests.loopback.model import AUTOCOMPLETE, COMMAND, TAP, Control, Interaction

USER_OPTION = 6


class Unanswered(AssertionError):
    """Discord would have said "This interaction failed"."""


class Person:
    def __init__(self, discord, user):
        self.discord, self.user, self.id = discord, user, user.id

    async def command(self, channel, name, /, **options):
        """`await ada.command(channel, "honk new", pace="live")`"""
        return await self._send(COMMAND, channel, self._command_data(name, options))

    async def suggestions(self, channel, name, focused, **options):
        data = self._command_data(name, {focused: ""} | options, focused)
        return (await self._send(AUTOCOMPLETE, channel, data)).choices

    async def tap(self, message, control):
        """Press a button or pick from a menu, by the start of its label or as a `Control`."""
        if not isinstance(control, Control):
            labelled = [c for c in message.controls if c.label.startswith(control)]
            assert labelled, f"No {control!r} among {[c.label for c in message.controls]}"
            control = labelled[0]
        data = {"custom_id": control.custom_id, "component_type": BUTTON}
        if control.value is not None:
            data |= {"component_type": MENU, "values": [control.value]}
        return await self._send(TAP, message.channel, data, message)

    async def reply_to(self, interaction):
        """The bot's first reply, once it has stopped thinking."""

        def find():
            return next((reply for reply in interaction.replies if not reply.loading), None)

        return await self.discord.until(find, interaction.channel)

    def panels(self, channel):
        """The private messages that this person has in a channel, oldest first."""
        return [m for m in channel.messages.values() if m.private and m.owner is self.user]

    async def _send(self, kind, channel, data, tapped=None):
        discord = self.discord
        event = Interaction(discord.new_id(), kind, self.user, channel, tapped)
        discord.interactions[event.token] = event
        payload = payloads.interaction(event, data, discord.bot)
        discord.gateway.send(channel.guild, "INTERACTION_CREATE", payload)
        try:
            await discord.until(lambda: event.acknowledged_at, channel, ACKNOWLEDGE_WITHIN)
        except TimeoutError:
            raise Unanswered(f"No answer to {self.user.name}'s {data}") from None
        return event

    def _command_data(self, name, values, focused=None):
        first, *rest = name.split()
        spec = _named(self.discord.commands, first)
        data = level = {"id": spec["id"], "name": first, "type": 1}
        for word in rest:
            spec = _named(spec["options"], word)
            level["options"] = [{"name": word, "type": spec["type"]}]
            level = level["options"][0]
        level["options"], people = [], []
        for key, value in values.items():
            option = {"name": key, "type": _named(spec["options"], key)["type"], "value": value}
            if option["type"] == USER_OPTION:
                option["value"] = str(value.id)
                people.append(value.user)
            level["options"].append(option | ({"focused": True} if key == focused else {}))
        data["resolved"] = {
            "users": {str(user.id): payloads.user(user) for user in people},
            "members": {str(user.id): payloads.member(user) for user in people},
        }
        return data


def _named(entries, name):
    found = [entry for entry in entries if entry["name"] == name]
    assert found, f"No {name!r} among {[entry['name'] for entry in entries]}"
    return found[0]
