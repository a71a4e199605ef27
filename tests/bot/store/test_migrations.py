from bot.store import database


def test_only_numbered_scripts_count_and_in_order(tmp_path, monkeypatch):
    folder = tmp_path / "migrations"
    folder.mkdir()
    for name in ("002_b.sql", "001_a.sql", "001_a.sql~", "._001_a.sql", ".DS_Store"):
        (folder / name).write_text(name)
    monkeypatch.setattr(database, "files", lambda package: tmp_path)
    assert database.migrations() == ["001_a.sql", "002_b.sql"]
