"""The things that the loopback Discord holds."""

import re
import time
from dataclasses import dataclass, field

from tests.loopback.limits import EPHEMERAL, LOADING, MENU, TEXT, media, walk

VIEW, SEND, EMBED, ATTACH, HISTORY = 1 << 10, 1 << 11, 1 << 14, 1 << 15, 1 << 16
START_THREADS, SEND_IN_THREADS = 1 << 35, 1 << 38
USUAL = VIEW | SEND | EMBED | ATTACH | HISTORY | START_THREADS | SEND_IN_THREADS
ADMINISTRATOR = (1 << 51) - 1

TEXT_CHANNEL, DM, THREAD, FORUM = 0, 1, 11, 15
COMMAND, TAP, AUTOCOMPLETE = 2, 3, 4


@dataclass(slots=True, eq=False)
class User:
    id: int
    name: str
    permissions: int = USUAL
    accepts_dms: bool = True
    bot: bool = False


@dataclass(slots=True, eq=False)
class Guild:
    id: int
    channels: dict = field(default_factory=dict, repr=False)
    departed: set = field(default_factory=set)
    """The ids of the people who are not members. Everyone else is."""
    takes_uploads: bool = True


@dataclass(slots=True, eq=False)
class Channel:
    id: int
    name: str
    guild: Guild | None
    kind: int = TEXT_CHANNEL
    parent: "Channel | None" = None
    recipient: User | None = None
    granted: int = USUAL
    archived: bool = False
    locked: bool = False
    hidden_from: frozenset = frozenset()
    """The ids of the people who cannot view it."""
    members: set = field(default_factory=set)
    """The ids of those who have been added to a thread."""
    messages: dict = field(default_factory=dict, repr=False)
    threads: list = field(default_factory=list, repr=False)

    @property
    def permissions(self):
        """The bot's."""
        return (self.parent or self).granted

    def public(self):
        """What everyone sees here and in the threads, oldest first."""
        found = [m for place in (self, *self.threads) for m in place.messages.values()]
        return sorted((m for m in found if not m.private), key=lambda message: message.id)


@dataclass(slots=True)
class File:
    id: int
    name: str
    size: int
    description: str | None = None
    data: bytes | None = field(default=None, repr=False)


@dataclass(slots=True, eq=False)
class Message:
    """Edits replace its fields and never change them in place, so `copy` keeps an old state."""

    id: int
    channel: Channel = field(repr=False)
    content: str = ""
    components: list = field(default_factory=list)
    embeds: list = field(default_factory=list)
    files: list = field(default_factory=list)
    flags: int = 0
    owner: User | None = None
    """Whose command or tap this answers."""
    pings: frozenset = frozenset()
    """The ids of those who were notified when it was sent."""
    mentioned: frozenset = frozenset()
    """The ids of those for whom it stands out now. Each edit works them out afresh."""
    changed_at: float = field(default_factory=time.monotonic)

    @property
    def private(self):
        return bool(self.flags & EPHEMERAL)

    @property
    def loading(self):
        return bool(self.flags & LOADING)

    @property
    def text(self):
        texts = [part["content"] for part in walk(self.components) if part["type"] == TEXT]
        return "\n".join(filter(None, [self.content, *texts]))

    @property
    def alt(self):
        in_galleries = [item.get("description") for item, _ in media(self.components)]
        return "\n".join(filter(None, in_galleries or [file.description for file in self.files]))

    @property
    def mentions(self):
        return [int(id) for id in re.findall(r"<@!?(\d+)>", self.text)]

    @property
    def controls(self):
        """Every button and menu entry that can be used."""
        found = []
        for part in walk(self.components):
            if "custom_id" in part and not part.get("disabled"):
                entries = part["options"] if part["type"] == MENU else [part]
                found += [
                    Control(entry.get("label", ""), part["custom_id"], entry.get("value"))
                    for entry in entries
                ]
        return found


@dataclass(slots=True, frozen=True)
class Control:
    label: str
    custom_id: str
    value: str | None = None
    """Set for a menu's entry."""


@dataclass(slots=True, eq=False)
class Interaction:
    id: int
    kind: int
    user: User
    channel: Channel
    tapped: Message | None = field(default=None, repr=False)
    sent_at: float = field(default_factory=time.monotonic)
    acknowledged_at: float | None = None
    expired: bool = False
    original: int | None = None
    """The id of the message that `@original` means."""
    replies: list = field(default_factory=list)
    choices: list | None = None

    @property
    def token(self):
        return f"token-{self.id}"


@dataclass(slots=True)
class Request:
    """One REST call. `route` is as in Discord's API description: `POST /channels/{channel_id}`."""

    at: float
    route: str
    path: str
    body: object = None
    uploaded: int = 0
    """Bytes of files."""
    status: int = 0
    code: int = 0
    answered_at: float | None = None

    @property
    def limited(self):
        """Whether it counts towards the 50 a second."""
        return not self.path.startswith(("/interactions/", "/webhooks/"))
