"""Choosing which of a board's lines to show, so that the whole message fits a phone's screen."""

from collections.abc import Collection, Iterable, Sequence
from enum import IntEnum, auto
from typing import NamedTuple

from cogs.board import height
from cogs.kit.screen import Control
from cogs.kit.text import quoted


class Rank(IntEnum):
    """What gets room first."""

    ALWAYS = auto()
    """What must be done, and who has won."""
    PERSONAL = auto()
    """What happened to the reader."""
    DEADLINE = auto()
    WHO_IS_WHO = auto()
    SMALL_PRINT = auto()
    RECAP = auto()


class Line(NamedTuple):
    text: str
    rank: Rank = Rank.ALWAYS
    is_told: bool = False
    """It tells of the past, so it is quoted, and the latest gets room first."""


class Space(NamedTuple):
    px: float
    characters: int

    def above(self, controls: Iterable[Control]) -> "Space":
        return Space(self.px - height.of_controls(controls), self.characters)

    def holds(self, text: str) -> bool:
        return len(text) <= self.characters and height.of_text(text) <= self.px


def written(lines: Sequence[Line], kept: Collection[int] | None = None) -> str:
    """All the lines, or those with these indexes. "…" stands for the past that is left out."""
    parts, has_gap = [], False
    for index, line in enumerate(lines):
        if kept is not None and index not in kept:
            has_gap = has_gap or line.is_told
        elif line.is_told:
            parts.append(quoted([f"… {line.text}" if has_gap else line.text]))
            has_gap = False
        else:
            ends_quote = parts and parts[-1].startswith("> ")
            parts.append(("\n" if ends_quote else "") + f"{line.text}\n")
    return "".join(parts).rstrip("\n")


def up_to(rank: Rank, lines: Sequence[Line]) -> set[int]:
    return {index for index, line in enumerate(lines) if line.rank <= rank}


def fitting(lines: Sequence[Line], space: Space) -> set[int]:
    """The indexes of the lines that have room. A rank is kept whole, unless it tells the past."""
    kept = up_to(Rank.ALWAYS, lines)
    for rank in sorted({line.rank for line in lines} - {Rank.ALWAYS}):
        ranked = [index for index, line in enumerate(lines) if line.rank is rank]
        told = [{index} for index in reversed(ranked) if lines[index].is_told]
        for more in told or [{*ranked}]:
            if not space.holds(written(lines, kept | more)):
                break
            kept |= more
    return kept
