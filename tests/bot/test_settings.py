from pathlib import Path

import pytest

from bot.settings import NAMES, BadSettings, Settings, load_settings, why_no_token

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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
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
    path = r"C:\tables\new games.db"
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
        (r"TABLEBEE_DATABASE=%APPDATA%\tb.db", "%APPDATA%, which is not set"),
        ("TABLEBEE_WORKERS=many", "whole number from 0 to 32"),
        ("TABLEBEE_LOG_LEVEL=loud", "debug, info, warning, error"),
        ("TABLEBEE_CONTACT=" + "x" * 201, "The limit is 200"),
    ],
)
def test_a_mistake_is_named_and_the_token_is_not(load, content, says):
    with pytest.raises(BadSettings, match=says) as raised:
        load(content)
    assert TOKEN.upper() not in str(raised.value).upper()


def test_an_encoding_that_can_only_be_guessed_is_refused(load):
    with pytest.raises(BadSettings, match="save this file as UTF-8"):
        load("TABLEBEE_CONTACT=Zoë", "cp1252")


@pytest.mark.parametrize("variable", ["$HOME", "${HOME}", "%HOME%"])
def test_a_variable_in_a_path_is_expanded_unless_a_file_has_that_very_name(
    load, tmp_path, monkeypatch, variable
):
    line = f"TABLEBEE_DATABASE={variable}/tb.db"
    assert load(line, HOME="/srv").database == Path("/srv/tb.db")
    monkeypatch.chdir(tmp_path)
    Path(variable).mkdir()
    Path(variable, "tb.db").touch()
    assert load(line, HOME="/srv").database == Path(variable, "tb.db")


@pytest.mark.parametrize("contact", ['DM "ada"', "the mods'", "'tis `ada`, or ask"])
def test_quotes_that_do_not_enclose_a_value_are_part_of_it(load, contact):
    assert load("", TABLEBEE_CONTACT=contact).contact == contact


@pytest.mark.parametrize(
    ("file", "name", "says"),
    [
        (".env", "BOT_TOKEN", "under BOT_TOKEN"),
        (".env", "token", "under TOKEN"),
        (".env.example", "DISCORD_TOKEN", "rename that file"),
        (".env.txt", "DISCORD_TOKEN", "rename that to .env"),
        (".env", "GITHUB_TOKEN", "To get one"),
    ],
)
def test_a_misplaced_token_is_pointed_out(tmp_path, file, name, says):
    (tmp_path / file).write_text(f"{name}={TOKEN}")
    assert says in why_no_token(tmp_path, {})


@pytest.mark.parametrize(
    "line", ["TABLEBEE_CONTACT=Ask in #help on our server", "TABLEBEE_DATABASE=Club #1/games.db"]
)
def test_a_value_is_never_cut_short_at_a_hash(load, line):
    with pytest.raises(BadSettings, match=r"line 1: is “#(help|1).*” a comment"):
        load(line)


def test_a_plain_comment_is_left_out_and_quotes_keep_a_hash(load):
    text = "TABLEBEE_DATABASE=a.db # ours\nTABLEBEE_BACKUP_FOLDER=  # optional\nTABLEBEE_CONTACT="
    for contact in ('"Ask in #help" # ours', "“Ask in #help”", "'Ask in #help'"):
        assert load(text + contact) == Settings(database=Path("a.db"), contact="Ask in #help")


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("TABLEBEE_DATABASE", "tablebee.db # the games"),
        ("TABLEBEE_DATABASE", '"tablebee.db" #the games'),
        ("TABLEBEE_BACKUP_FOLDER", "   # optional"),
        ("TABLEBEE_CONTACT", "me@example.org # optional"),
    ],
)
def test_a_comment_that_docker_passes_on_is_refused_by_name(load, name, value):
    with pytest.raises(BadSettings, match=f"{name} has the comment “#.*(games|optional)”"):
        load("", **{name: value})


def test_the_environment_may_name_a_channel(load):
    assert load("", TABLEBEE_CONTACT="Ask in #help").contact == "Ask in #help"
