"""A message that has yet to be put into anyone's language."""

from collections.abc import Mapping


class Phrase:
    """An English sentence or name with `{placeholders}`, and what goes into them.

    The catalogues are made from the literal text given here, so never build that text.
    An argument that is itself a Phrase is translated too.
    """

    def __init__(self, message: str, /, **arguments: object) -> None:
        self.message = message
        self.many: str | None = None
        self.count = 1
        self.arguments: Mapping[str, object] = arguments

    @classmethod
    def plural(cls, one: str, many: str, count: int, /, **arguments: object) -> "Phrase":
        """The number fills `{count}`."""
        phrase = cls(one, **{"count": count} | arguments)
        phrase.many, phrase.count = many, count
        return phrase

    def __str__(self) -> str:
        text = self.many if self.many and abs(self.count) != 1 else self.message
        return text.format_map(self.arguments) if self.arguments else text
