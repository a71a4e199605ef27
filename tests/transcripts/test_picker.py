"""The slash commands as Discord receives them, and so as its picker shows them."""

import re

import pytest
from discord import AppCommandOptionType as Kind

from cogs.wording.tables import FACES
from locales import ENGLISH, LANGUAGES
from tests.club import open_club
from tests.languages import PSEUDO, bypassing, pseudo_language
from tests.loopback.limits import check_commands
from tests.transcripts.recorded import assert_as_recorded


@pytest.fixture
async def commands(tmp_path, nothing_is_drawn, no_logged_errors):
    with pseudo_language():
        async with open_club(tmp_path / "tablebee.db") as club:
            [sync] = [r for r in club.env.http_requests if r.path.endswith("/commands")]
    return sync.json


def said(part, key, code):
    """Discord falls back on the English."""
    return part.get(f"{key}_localizations", {}).get(code, part[key])


def picker(commands, code, group=""):
    for command in commands:
        name, inner = f"{group}{command['name']}", command.get("options", [])
        yield f"\n/{name} · {said(command, 'description', code)}"
        if any(Kind(each["type"]) is Kind.subcommand for each in inner):
            yield from picker(inner, code, f"{name} ")
            continue
        for option in inner:
            yield f"    {option['name']} ({terms(option)}) · {said(option, 'description', code)}"
            for choice in option.get("choices", ()):
                yield f"        - {said(choice, 'name', code)}"


def terms(option):
    found = [Kind(option["type"]).name]
    found += [flag for flag in ("required", "autocomplete") if option.get(flag)]
    if "max_value" in option:
        found.append(f"{option['min_value']} to {option['max_value']}")
    return ", ".join(found)


def texts(parts):
    """Each command, option and choice, with the key of what a person reads of it."""
    for part in parts:
        yield part, "description"
        yield from ((choice, "name") for choice in part.get("choices", ()))
        yield from texts(part.get("options", ()))


async def test_the_picker_reads_as_its_transcripts(commands):
    for code in LANGUAGES:
        assert_as_recorded(f"picker.{code}.txt", "\n".join(picker(commands, code)).lstrip() + "\n")


async def test_no_text_is_missing_cut_off_or_untranslated(commands):
    check_commands(commands)
    titles = [face.title for face in FACES.values()]
    faults = []
    for part, key in texts(commands):
        if part[key] in titles:
            continue
        for code in LANGUAGES:
            text = said(part, key, code)
            # A choice such as "Normal" may be the same in two languages. A sentence is not.
            is_english = code != ENGLISH and key == "description" and text == part[key]
            if is_english or re.search(r"(…|\.\.\.)$", text):
                faults.append((part["name"], code, text))
        if bypassing(said(part, key, PSEUDO), titles):
            faults.append((part["name"], "bypasses the catalogue", part[key]))
    assert faults == []
