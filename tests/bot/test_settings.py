from pathlib import Path

import pytest

from bot.settings import NAMES, BadSettings, Settings, load_settings

TOKEN = "MTIz.Gh_k-9.abcDEF"


@pytest.fixture
def load(tmp_path):
    def load(content, encoding="utf-8", **environ):
        (tmp_path / ".env").write_bytes(content.encode(encoding))
        return load_settings(tmp_path / ".env", environ)

    return load


def test_nothing_set_gives_the_defaults(tmp_path):
    assert load_settings(tmp_path / ".env", {}) == Settings()


def test_a_virtual_environment_named_env_is_not_the_settings(tmp_path):
    (tmp_path / ".env").mkdir()
    assert load_settings(tmp_path / ".env", {"DISCORD_TOKEN": TOKEN}).token == TOKEN


def test_the_example_names_every_setting_and_changes_none(load):
    example = (Path(__file__).parents[2] / ".env.example").read_text()
    assert load(example) == Settings()
    assert all(f"\n{name}=" in example for name in NAMES)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_file_from_any_editor_works(load, encoding, newline):
    settings = load(f"DISCORD_TOKEN={TOKEN}{newline}TABLEBEE_CONTACT=Zoë{newline}", encoding)
    assert (settings.token, settings.contact) == (TOKEN, "Zoë")


@pytest.mark.parametrize(
    "line",
    [
        "DISCORD_TOKEN={}",
        "  DISCORD_TOKEN = {}  ",
        'DISCORD_TOKEN="{}"',
        "DISCORD_TOKEN=' {} '",
        "DISCORD_TOKEN=“{}”",
        "DISCORD_TOKEN=Bot {}",
        'DISCORD_TOKEN="bot  {}"',
        "DISCORD_TOKEN={}\u200b",
        "DISCORD_TOKEN={} # from the portal",
        "export DISCORD_TOKEN={}",
        "discord_token={}",
        "DISCORD_TOKEN={}\nDISCORD_TOKEN=",
        "OTHER_PROGRAM=1\nDISCORD_TOKEN={}",
    ],
)
def test_a_token_may_be_pasted_in_any_ordinary_way(load, line):
    assert load(line.format(TOKEN)).token == TOKEN


def test_the_environment_wins_unless_it_is_empty(load):
    settings = load(
        "DISCORD_TOKEN=old\nTABLEBEE_CONTACT=the mods",
        DISCORD_TOKEN=f'"Bot {TOKEN}"\r',
        TABLEBEE_CONTACT="",
    )
    assert (settings.token, settings.contact) == (TOKEN, "the mods")


@pytest.mark.parametrize("quote", ["", "'", '"'])
def test_a_windows_path_keeps_its_backslashes(load, quote):
    path = r"C:\tables\new $HOME.db"
    assert load(f"TABLEBEE_DATABASE={quote}{path}{quote}").database == Path(path)


def test_a_path_may_start_at_home(load):
    assert load("TABLEBEE_DATABASE=~/games.db").database == Path.home() / "games.db"


def test_the_token_is_not_in_the_repr():
    assert TOKEN not in repr(Settings(token=TOKEN))


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (f"# mine\n\n{TOKEN}", "line 3: write each setting as NAME=value"),
        (f"DISCORD_TOKEN: {TOKEN}", "line 1: write each setting as NAME=value"),
        (f'\nDISCORD_TOKEN="{TOKEN}', "line 2: write each setting as NAME=value"),
        (f"DISCORD_BOT_TOKEN={TOKEN}", "Use DISCORD_TOKEN"),
        ("TABLEBEE_DATABSE=games.db", "Use TABLEBEE_DATABASE"),
        (f"DISCORD_TOKEN={TOKEN} {TOKEN}", "Paste the token again"),
        ("TABLEBEE_LOG_LEVEL=loud", "debug, info, warning, error"),
        ("TABLEBEE_CONTACT=" + "x" * 201, "The limit is 200"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(load, content, says):
    with pytest.raises(BadSettings, match=says) as raised:
        load(content)
    assert TOKEN.upper() not in str(raised.value).upper()


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le"])
def test_an_encoding_that_can_only_be_guessed_is_refused(load, encoding):
    with pytest.raises(BadSettings, match="save this file as UTF-8"):
        load("TABLEBEE_CONTACT=Zoë", encoding)
