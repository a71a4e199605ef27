"""Which games can be reviewed, and which moves are held against a player."""

import pytest

from bot.club import reviews
from bot.records.log import Mover
from bot.records.people import Viewer
from bot.tables import moves
from rules.contract import Refusal
from tests.room import ADA, BEN, CHANNEL, GUILD, play_on


def study(room, table_id, user_id):
    return reviews.study(room.tables, Viewer(user_id, GUILD, frozenset({CHANNEL})), table_id)


async def test_a_game_that_is_still_running_cannot_be_reviewed(room):
    table = await room.begin([ADA, BEN])
    await room.apply(table, play_on, 6)
    with pytest.raises(Refusal, match="reviewed once it is over"):
        await study(room, table, ADA)


async def test_a_review_leaves_out_the_moves_of_others_and_of_the_computer_standing_in(room):
    table, made = await room.begin([ADA, BEN], "honigtoepfchen"), []

    def computer_plays_every_third(loaded):
        while loaded.to_act:
            [seat] = loaded.to_act
            mover = Mover.PERSON if len(made) % 3 else Mover.COMPUTER
            made.append((loaded.table.people[seat], mover))
            moves.play(loaded, seat, loaded.game.legal_moves(loaded.view(seat))[:1], mover)

    await room.apply(table, computer_plays_every_third)
    assert (ADA, Mover.COMPUTER) in made
    own = [at for at, by in enumerate(made) if by == (ADA, Mover.PERSON)]
    assert [decision.at for decision in (await study(room, table, ADA)).decisions] == own
