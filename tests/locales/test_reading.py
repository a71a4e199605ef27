import pytest

from locales.reading import BadCatalogue, compiled

CATALOGUE = """msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\n"

msgid "Round {number} of {rounds}"
msgstr "Runde {number} von {rounds}"

msgid "Join"
msgstr "Mitmachen"
"""


def read(tmp_path, text, encoding="utf-8"):
    (tmp_path / "de.po").write_bytes(text.encode(encoding))
    return compiled(tmp_path / "de.po")


def test_a_catalogue_saved_on_windows_is_read(tmp_path):
    text = CATALOGUE.replace("\n", "\r\n").replace("Mitmachen", "Zählen")
    assert read(tmp_path, text, "utf-8-sig").gettext("Join") == "Zählen"
    with pytest.raises(BadCatalogue, match="UTF-8"):
        read(tmp_path, text, "cp1252")


@pytest.mark.parametrize(
    ("right", "wrong", "complaint"),
    [
        ("von {rounds}", "von {Runden}", "line 4: “Runde {number} von {Runden}” must have"),
        ("von {rounds}", "von allen", "line 4.*placeholders"),
        ("von {rounds}", "von {rounds", "line 4.*brace"),
        ('"Mitmachen"', '"Mitmachen', 'line 8: msgstr "Mitmachen'),
        ('"Mitmachen"', '"Mit "allen" spielen"', "line 8"),
        ('"Mitmachen"', "„Mitmachen“", "straight quote"),
    ],
)
def test_a_broken_entry_is_named(tmp_path, right, wrong, complaint):
    with pytest.raises(BadCatalogue, match=complaint):
        read(tmp_path, CATALOGUE.replace(right, wrong))
