"""A turn with its reasons, as hints, reviews and exercises word it."""

from typing import Any

from cogs.kit.face import AnyFace, Reader
from cogs.kit.text import quoted
from locales import _, ngettext
from rules.contract import AnyGame
from rules.reasons import Advice, Line


def with_reasons(face: AnyFace, reader: Reader[Any], line: Line[Any], label: str = "") -> str:
    turn = f"{label} {face.hint(reader, line.moves)}".lstrip()
    facts = [text for fact in line.facts if (text := face.explain(reader, fact))]
    return f"{turn}\n{quoted(facts)}" if facts else turn


def hint_text(face: AnyFace, reader: Reader[Any], advice: Advice[Any]) -> str:
    parts = [with_reasons(face, reader, advice.line, "💡")]
    if advice.instead_of:
        worse = advice.instead_of.unlike(advice.line)
        parts.append(with_reasons(face, reader, worse, "❌ " + _("**Not as good:**")))
    return "\n".join(parts).strip()


def amount(game: AnyGame, worth: float) -> str:
    """A difference between two turns, as in "3 points"."""
    count = max(1, round(worth))
    if game.critic and game.critic.unit == "moves":
        return ngettext("{count} move", "{count} moves", count)
    return ngettext("{count} point", "{count} points", count)
