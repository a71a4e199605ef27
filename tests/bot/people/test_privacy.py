"""Exporting and deleting a person's data."""

import msgspec
import pytest

from bot.people import privacy
from bot.records.people import PingsBy
from bot.records.table import Status
from bot.tables import lobby, seats
from bot.tables.service import NoSuchTable
from rules.games import KEYS, game_for
from tests.room import ADA, BEN, CY, DEE, NAMES, exported, leave, play_on, take


def traces(folder, user):
    """In the files' bytes, so free pages and the write-ahead log count too."""
    data = b"".join(file.read_bytes() for file in folder.glob("tablebee.db*"))
    forms = [NAMES[user].encode(), str(user).encode(), user.to_bytes(8)]
    return [form for form in forms if form in data]


async def test_no_trace_is_left_and_everyone_elses_games_are_whole(room, tmp_path):
    finished = await room.begin([ADA, BEN], "honk")
    await room.apply(finished, play_on)
    resigned = [await room.begin([ADA, BEN], "honk") for _ in range(privacy.TABLES_AT_ONCE + 1)]
    for table in resigned:
        await room.apply(table, seats.resign, 0)
    running = await room.begin([ADA, BEN, CY], "honeypot")
    left = await room.begin([ADA, BEN, CY], "honk")
    await room.apply(left, seats.give_to_computer, 0, vacant=True)
    alone = await room.begin([ADA], "honk", computers=1)
    in_dm = await room.begin([ADA], "honk", computers=1, guild=None)
    hosting = await room.lobby([ADA, BEN], "honk")
    invited, closed = [await room.lobby([BEN], "honk") for _ in range(2)]
    for table in (invited, closed):
        await room.apply(table, lobby.invite, ADA)
    await room.apply(closed, lobby.close, BEN)
    async with room.tables.change_person(ADA) as person:
        person.delivery = PingsBy.DM
    read = room.tables.read
    others = [f"SELECT * FROM {name} WHERE user_id != {ADA}" for name in ("results", "ratings")]
    before = [await room.rows(query) for query in (*others, "SELECT * FROM log")]
    winners = (await read(finished)).result.outcome
    assert len(traces(tmp_path, ADA)) == 3

    await privacy.forget(room.tables, ADA)

    assert traces(tmp_path, ADA) == []
    assert len(traces(tmp_path, BEN)) == 3
    assert [await room.rows(query) for query in others] == before[:2]
    assert await room.rows("SELECT * FROM log") == [r for r in before[2] if r[0] != in_dm]
    assert (await read(finished)).result.outcome == winners
    assert [p.name for p in (await read(finished)).table.players] == ["Former player", NAMES[BEN]]
    assert (await read(hosting)).table.host_id == BEN
    assert (await read(alone)).table.status is Status.FINISHED
    with pytest.raises(NoSuchTable):
        await read(in_dm)
    assert (await room.apply(running, take, DEE)).table.people[0] == DEE
    for table in (running, left):
        assert (await room.apply(table, play_on)).table.status is Status.FINISHED
    assert traces(tmp_path, ADA) == []


async def test_a_substitute_who_won_is_still_the_winner(room):
    table = await room.begin([ADA, BEN], "honk")
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    await room.apply(table, take, CY)
    await room.apply(table, seats.resign, 1)
    await privacy.forget(room.tables, CY)
    assert (await room.tables.read(table)).result.outcome.winners == (0,)


async def test_a_damaged_table_stops_neither_export_nor_deletion(room, tmp_path):
    first, second = [await room.begin([ADA, BEN], "honk") for _ in range(2)]
    await room.rows("UPDATE tables SET record = record || '}' WHERE id = ?", first)
    await room.rows("UPDATE snapshots SET state = '{}' WHERE table_id = ?", second)
    assert [t["table"] for t in (await exported(room.tables, ADA))["tables"]] == [second]
    await privacy.forget(room.tables, ADA)
    assert traces(tmp_path, ADA) == []


@pytest.mark.parametrize("game", KEYS)
async def test_the_export_has_only_their_own_view_and_no_seed(room, monkeypatch, game):
    monkeypatch.setattr(lobby, "new_seed", lambda: "a-secret-seed")
    people = [ADA, BEN, CY][: game_for(game).seat_counts[-1]]
    finished, running, left = [await room.begin(people, game) for _ in range(3)]
    ended = await room.apply(finished, play_on)
    loaded = await room.apply(running, play_on, 2)
    await room.apply(left, seats.give_to_computer, 1, vacant=True)

    json = msgspec.json.encode(await exported(room.tables, BEN))

    for secret in ("a-secret-seed", NAMES[ADA], str(ADA)):
        assert secret.encode() not in json
    past, present, gone = msgspec.json.decode(json)["tables"]
    assert present["view"] == msgspec.json.decode(msgspec.json.encode(loaded.view(1)))
    assert len(present["moves"]) == sum(entry.seat == 1 for entry in loaded.new_entries)
    assert ("view" in gone, gone["moves"]) == (False, [])
    own = [msgspec.json.decode(entry.moves) for entry in ended.new_entries if entry.seat == 1]
    assert [made["moves"] for made in past["moves"]] == own
    assert past["result"]["score"] == ended.game.outcome(ended.state).scores[1]


async def test_a_shared_seats_moves_go_to_whoever_made_them(room):
    table = await room.begin([ADA, BEN], "honk")
    first = await room.apply(table, play_on, 6)
    await room.apply(table, seats.give_to_computer, 0, vacant=True)
    await room.apply(table, take, CY)
    second = await room.apply(table, play_on)
    for user, loaded in [(ADA, first), (CY, second)]:
        [part] = (await exported(room.tables, user))["tables"]
        own = [msgspec.json.decode(entry.moves) for entry in loaded.new_entries if entry.seat == 0]
        assert [made["moves"] for made in part["moves"]] == own


async def test_a_substitute_is_not_given_the_moves_of_someone_who_came_back(room, tmp_path):
    table = await room.begin([ADA, BEN])
    own = {ADA: [], CY: []}
    for user, successor in [(ADA, CY), (CY, ADA), (ADA, None)]:
        loaded = await room.apply(table, play_on, 6 if successor else 10_000)
        own[user] += [
            msgspec.json.decode(entry.moves) for entry in loaded.new_entries if entry.seat == 0
        ]
        if successor:
            await room.apply(table, leave, user)
            await room.apply(table, take, successor)
    for user, moves in own.items():
        [part] = (await exported(room.tables, user))["tables"]
        assert [made["moves"] for made in part["moves"]] == moves
    await privacy.forget(room.tables, ADA)
    assert traces(tmp_path, ADA) == []
