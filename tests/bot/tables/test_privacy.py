"""Exporting and deleting a person's data."""

import msgspec
import pytest

from bot.records.people import Delivery
from bot.records.table import Status
from bot.tables import lobby, privacy, seats
from bot.tables.results import verdict
from bot.tables.service import NoSuchTable
from rules.games import KEYS
from tests.parlour import ADA, BEN, CY, DEE, play_on


def traces(folder, user):
    """In the files' bytes, so free pages and the write-ahead log count too."""
    data = b"".join(file.read_bytes() for file in folder.glob("tablebee.db*"))
    forms = [user.name.encode(), str(user.id).encode(), user.id.to_bytes(8)]
    return [form for form in forms if form in data]


async def test_no_trace_is_left_and_everyone_elses_games_are_whole(parlour, tmp_path):
    finished = await parlour.game("honk", [ADA, BEN])
    await parlour.do(finished, play_on)
    resigned = [await parlour.game("honk", [ADA, BEN]) for _ in range(privacy.TABLES_AT_ONCE + 1)]
    for table in resigned:
        await parlour.do(table, seats.resign, 0)
    running = await parlour.game("honeypot", [ADA, BEN, CY])
    left = await parlour.game("honk", [ADA, BEN, CY])
    await parlour.do(left, seats.give_to_computer, 0, vacant=True)
    alone = await parlour.game("honk", [ADA], computers=1)
    in_dm = await parlour.game("honk", [ADA], computers=1, guild=None)
    hosting = await parlour.lobby("honk", [ADA, BEN])
    invited, closed = [await parlour.lobby("honk", [BEN]) for _ in range(2)]
    for table in (invited, closed):
        await parlour.do(table, lobby.invite, ADA.id)
    await parlour.do(closed, lobby.close, BEN.id)
    async with parlour.tables.change_person(ADA.id) as person:
        person.delivery = Delivery.DM
    read = parlour.tables.read
    others = [f"SELECT * FROM {name} WHERE user_id != {ADA.id}" for name in ("results", "ratings")]
    before = [await parlour.rows(query) for query in (*others, "SELECT * FROM log")]
    winners = verdict(await read(finished))
    assert len(traces(tmp_path, ADA)) == 3

    await privacy.forget(parlour.tables, ADA.id)

    assert traces(tmp_path, ADA) == []
    assert len(traces(tmp_path, BEN)) == 3
    assert [await parlour.rows(query) for query in others] == before[:2]
    assert await parlour.rows("SELECT * FROM log") == [r for r in before[2] if r[0] != in_dm]
    assert verdict(await read(finished)) == winners
    assert [p.name for p in (await read(finished)).table.players] == ["Former player", BEN.name]
    assert (await read(hosting)).table.host_id == BEN.id
    assert (await read(alone)).table.status is Status.FINISHED
    with pytest.raises(NoSuchTable):
        await read(in_dm)
    assert (await parlour.do(running, seats.take, DEE)).table.people[0] == DEE.id
    for table in (running, left):
        assert (await parlour.do(table, play_on)).table.status is Status.FINISHED
    assert traces(tmp_path, ADA) == []


async def test_a_substitute_who_won_is_still_the_winner(parlour):
    table = await parlour.game("honk", [ADA, BEN])
    await parlour.do(table, seats.give_to_computer, 0, vacant=True)
    await parlour.do(table, seats.take, CY)
    await parlour.do(table, seats.resign, 1)
    await privacy.forget(parlour.tables, CY.id)
    assert verdict(await parlour.tables.read(table)).winners == (0,)


async def test_a_damaged_table_stops_neither_export_nor_deletion(parlour, tmp_path):
    first, second = [await parlour.game("honk", [ADA, BEN]) for _ in range(2)]
    await parlour.rows("UPDATE tables SET record = record || '}' WHERE id = ?", first)
    await parlour.rows("UPDATE snapshots SET state = '{}' WHERE table_id = ?", second)
    assert [t["table"] for t in (await privacy.export(parlour.tables, ADA.id))["tables"]] == [
        second
    ]
    await privacy.forget(parlour.tables, ADA.id)
    assert traces(tmp_path, ADA) == []


@pytest.mark.parametrize("game", KEYS)
async def test_the_export_has_only_their_own_view_and_no_seed(parlour, monkeypatch, game):
    monkeypatch.setattr(lobby, "new_seed", lambda: "a-secret-seed")
    finished, running, left = [await parlour.game(game, [ADA, BEN, CY]) for _ in range(3)]
    ended = await parlour.do(finished, play_on)
    sitting = await parlour.do(running, play_on, 2)
    await parlour.do(left, seats.give_to_computer, 1, vacant=True)

    json = msgspec.json.encode(await privacy.export(parlour.tables, BEN.id))

    for secret in ("a-secret-seed", ADA.name, str(ADA.id)):
        assert secret.encode() not in json
    past, present, gone = msgspec.json.decode(json)["tables"]
    assert present["view"] == msgspec.json.decode(msgspec.json.encode(sitting.view(1)))
    assert "moves" not in present
    assert not {"view", "moves"} & set(gone)
    own = [msgspec.json.decode(entry.moves) for entry in ended.new_entries if entry.seat == 1]
    assert [made["moves"] for made in past["moves"]] == own
    assert past["result"]["score"] == ended.game.outcome(ended.state).scores[1]


async def test_a_shared_seats_moves_go_to_whoever_made_them(parlour):
    table = await parlour.game("honk", [ADA, BEN])
    first = await parlour.do(table, play_on, 6)
    await parlour.do(table, seats.give_to_computer, 0, vacant=True)
    await parlour.do(table, seats.take, CY)
    second = await parlour.do(table, play_on)
    for user, sitting in [(ADA, first), (CY, second)]:
        [part] = (await privacy.export(parlour.tables, user.id))["tables"]
        own = [entry.moves for entry in sitting.new_entries if entry.seat == 0]
        assert [made["moves"] for made in part["moves"]] == own
