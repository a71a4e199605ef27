"""Reads a catalogue, and refuses one that cannot be taken as it is written."""

import re
from gettext import GNUTranslations
from importlib.resources.abc import Traversable
from io import BytesIO, StringIO
from string import Formatter

_LINE = re.compile(r'(#.*|(msgctxt|msgid|msgid_plural|msgstr(\[\d+\])?)? *"([^"\\]|\\.)*")?')


class BadCatalogue(Exception):
    """The text names the file and the entry."""


def compiled(file: Traversable) -> GNUTranslations:
    from babel.messages import mofile, pofile  # Slow to import, and English needs neither.

    try:
        text = file.read_text(encoding="utf-8-sig")
        # Babel takes whatever begins and ends a line for its quotes.
        for number, line in enumerate(text.split("\n"), 1):
            if not _LINE.fullmatch(line.strip()):
                raise BadCatalogue(
                    f"{file}, line {number}: {line.strip()}\nA text begins and ends with a "
                    'straight quote, and one inside it is written \\".'
                )
        catalogue = pofile.read_po(StringIO(text), abort_invalid=True)
    except UnicodeDecodeError:
        raise BadCatalogue(f"{file}: save this file as UTF-8.") from None
    except (pofile.PoFileError, ValueError) as error:
        raise BadCatalogue(f"{file}: {error}") from None
    for message in catalogue:
        sources, texts = _forms(message.id), _forms(message.string or "")
        for text in texts if message.id and not message.fuzzy else ():
            if text and (fault := _fault(sources, text)):
                raise BadCatalogue(f"{file}, line {message.lineno}: “{text}” {fault}.")
    mofile.write_mo(binary := BytesIO(), catalogue)
    return GNUTranslations(BytesIO(binary.getvalue()))


def _fault(sources: list[str], text: str) -> str:
    """A plural's form may leave its number out, or have it where the English does not."""
    spare = {("count", "", None)} if sources[1:] else set()
    wanted = {name for source in sources for name in _placeholders(source)}
    try:
        found = _placeholders(text)
    except ValueError:
        return "has a brace that belongs to no placeholder"
    if found | spare == wanted | spare:
        return ""
    return f"must have the placeholders of “{sources[-1]}”, untranslated, and no others"


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


def _forms(texts: str | tuple[str, ...] | list[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else [*texts]
