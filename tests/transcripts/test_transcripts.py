import re
from random import Random

import pytest

from bot.records.pace import MINUTE
from bot.store import upkeep
from rules.games import KEYS
from tests.club import open_club
from tests.transcripts.recorded import assert_as_recorded

pytestmark = pytest.mark.usefixtures("nothing_is_drawn")


class Transcript:
    """Ids and times are left out, so that only a change of wording shows."""

    def __init__(self, club):
        self._club, self._seen, self.parts = club, {}, []

    def note(self, deed, answer=None):
        """What someone did, the public messages that it changed, and their private answer."""
        self.parts.append(f"\n=== {deed}")
        for shown in self._club.messages():
            if (words := self._words(shown)) != self._seen.get(shown.id):
                self.parts.append(f"--- {'edited' if shown.id in self._seen else 'new'}\n{words}")
                self._seen[shown.id] = words
        if answer:
            self.parts.append(f"--- private\n{self._words(answer)}")
        return answer

    async def tap(self, person, shown, control):
        label = control if isinstance(control, str) else control.label
        return self.note(f"{person.name}: {label}", await self._club.tap(person, shown, control))

    def _words(self, shown):
        lines = [shown.text, *([f"[picture] {shown.alt}"] if shown.alt else [])]
        labels = (": ".join(filter(None, [c.label, c.description])) for c in shown.controls)
        lines.append(" ".join(f"[{label}]" for label in labels))
        words = re.sub(r"<t:\d+:\w>", "<time>", "\n".join(filter(None, lines)))
        for person in self._club.people:
            words = words.replace(person.mention, f"@{person.name}")
        return words


async def play(club, key):
    transcript, rng = Transcript(club), Random(1)
    table = await club.lobby(key, 2)
    transcript.note(f"Ada: /{key} new, and Ben joins")
    page = await transcript.tap(club.ben, await table.board(), "Rules")
    while not (turn := page.control("Next")).disabled:
        page = await transcript.tap(club.ben, page, turn)
    await transcript.tap(club.ada, await table.board(), "Start")
    await club.wait(3 * MINUTE)
    transcript.note("Three minutes pass")
    shown = None
    while waited_for := await table.to_act():
        if not (shown and shown.moves):
            shown = await table.board()
        forward = [control for control in shown.moves if control.label != "Back"]
        choices = forward[:2] or [c for c in shown.controls if c.custom_id.endswith(":turn")]
        entries = (await table.loaded()).table.entries
        shown = await transcript.tap(waited_for[0], shown, rng.choice(choices))
        if (await table.loaded()).table.entries != entries:
            shown = None
    await transcript.tap(club.ada, await table.board(), "Log")
    return "\n".join(transcript.parts).lstrip() + "\n"


@pytest.mark.parametrize("key", KEYS)
async def test_a_game_reads_as_its_transcript(tmp_path, no_logged_errors, key):
    async with open_club(tmp_path / "tablebee.db", threads=False) as club:
        async with club.bot.store.transaction() as db:
            await upkeep.move_ids(db, 123_456_000_000)  # People must still read "#1".
        text = await play(club, key)
    assert_as_recorded(f"{key}.txt", text)
