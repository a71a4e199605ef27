"""Brings every catalogue in line with the source. `python -m locales.update es` begins one."""

import argparse
from pathlib import Path
from typing import Any

from babel.messages import Catalog, extract, pofile

from locales import ENGLISH, LANGUAGES

FOLDER = Path(__file__).parent
_PACKAGES = (
    "bot/cli/demo",
    "bot/club",
    "bot/delivery",
    "bot/events",
    "bot/people",
    "bot/puzzles",
    "bot/tables",
    "cogs",
    "render",
    "rules",
)
"""The rest of `bot` speaks to the operator, in English."""
_KEYWORDS: dict[str, Any] = {
    **dict.fromkeys(("_", "N_", "Phrase", "Refusal", "IllegalMove")),
    **dict.fromkeys(("ngettext", "plural"), (1, 2)),
    "pgettext": ((1, "c"), 2),
}


def template() -> Catalog:
    """Every message in the source. A comment that begins "Translators:" goes with the next."""
    found = Catalog()
    for path in sorted(p for name in _PACKAGES for p in (FOLDER.parent / name).rglob("*.py")):
        for _line, message, comments, context in extract.extract_from_file(
            "python", path, _KEYWORDS, ["Translators:"], strip_comment_tags=True
        ):
            # Without line numbers, which would change the catalogues at every edit.
            place: Any = (path.relative_to(FOLDER.parent).as_posix(), None)
            found.add(message, None, [place], auto_comments=comments, context=context)
    return found


def read(code: str) -> Catalog:
    if not (path := FOLDER / f"{code}.po").exists():
        return Catalog(code, header_comment="", project="Tablebee", fuzzy=False)
    with path.open("rb") as file:
        return pofile.read_po(file)


def write(code: str, catalogue: Catalog) -> None:
    with (FOLDER / f"{code}.po").open("wb") as file:
        pofile.write_po(file, catalogue, width=100, sort_by_file=True, ignore_obsolete=True)


def _main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("new", nargs="*", help="the code of a language to add")
    for code in {*LANGUAGES, *parser.parse_args().new} - {ENGLISH}:
        catalogue = read(code)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        write(code, catalogue)


if __name__ == "__main__":
    _main()
