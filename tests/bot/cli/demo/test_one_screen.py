"""On a phone, a whole board shows at once, in the demo's imitation. So do a panel's picture and
controls. `tests/cogs/board/` holds many more boards to the estimate that is checked here."""

from functools import partial

import pytest
from playwright.async_api import async_playwright

from bot.cli.demo.live import LivePage
from rules.games import KEYS, game_for
from tests.browser import CHROMIUM, OFFLINE
from tests.club import open_club
from tests.cogs.club.games import change
from tests.room import play_on

ROOM = 844 - 180
"""Less Discord's own bars."""
CROWDED = {"honigtoepfchen": 20, "honk": 22, "honeypot": 85, "alveola": 75}
"""After so many moves."""
TO_LAST_CONTROL = """message => {
    const box = element => element.getBoundingClientRect();
    const controls = [...message.querySelectorAll(".component-button, .select-trigger")];
    const pictures = [...message.querySelectorAll("img")].filter(p => p.naturalWidth > 1000);
    if (!pictures.length) return 0;
    const first = message.querySelector(".message-content:not(:empty)") ?? pictures[0];
    return Math.max(...controls.map(c => box(c).bottom)) - box(first).top;
}"""
"""From a board's first word, or from a panel's picture."""


class Phone:
    """Ada's."""

    def __init__(self, club, preview, page):
        self.club, self.preview, self.page, self.heights = club, preview, page, {}

    async def measure(self, table, stage):
        """The board in each language, and the panels on the way to a move, which is not made."""
        for language in ("de", "fr", "en"):
            await change(table, partial(speak, language=language))
            await self._look(shown := await table.board(), f"{stage}, {language}")
        for step in range(1, 5):
            steps = [c for c in shown.controls if c.verb == "pick" or c.custom_id.endswith(":turn")]
            if not steps or steps[0].label.startswith(("Confirm", "Seal")):
                break
            shown = await self.club.tap(self.club.ada, shown, steps[0])
            if not (shown and shown.alt):
                break
            await self._look(shown, f"{stage}, step {step}")

    async def _look(self, shown, name):
        await self.preview.refresh()
        message = self.page.locator(f".channel-message[data-message-id='{shown.id}']")
        await message.get_by_alt_text(shown.alt, exact=True).wait_for()
        await self.page.wait_for_function("() => window.simcordPreview?.ready")
        self.heights[name] = round(await message.evaluate(TO_LAST_CONTROL))


def speak(loaded, language):
    loaded.table.language = language
    loaded.changed()


def play_until_ada(loaded, moves):
    play_on(loaded, moves)
    while loaded.to_act and 0 not in loaded.to_act:
        play_on(loaded, 1)


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")
async def test_whole_boards_in_three_languages_and_each_step_of_a_panel_fit(tmp_path):
    async with (
        open_club(tmp_path / "tablebee.db", threads=False) as club,
        LivePage(club.env, club.channel, (club.ada,), 0) as preview,
        async_playwright() as playwright,
    ):
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
        phone = Phone(club, preview, await browser.new_page(viewport={"width": 390, "height": 844}))
        await phone.page.goto(preview.url)
        await phone.page.wait_for_timeout(1500)  # It tells the server its width, once it has one.
        for key in KEYS:
            table = await club.game(key, game_for(key).seat_counts[-1])
            for stage, moves in (
                ("early", 0),
                ("crowded", CROWDED.get(key, 6)),
                ("finished", 10_000),
            ):
                await change(table, partial(play_until_ada, moves=moves))
                await phone.measure(table, f"{key}, {stage}")
            for message in [*club.env.backend.messages[club.channel.id]]:
                club.env.backend.delete_message(club.channel.id, message)
        await browser.close()
    assert {name: px for name, px in phone.heights.items() if not 200 < px <= ROOM} == {}
