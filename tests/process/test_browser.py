import re
from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")


def test_two_people_and_a_computer_play_the_demo_in_german():
    with open_demo(390, 844, "--language", "de") as demo:
        demo.command("honk new", computers=1)
        assert str(datetime.now(UTC).year) in demo.text()
        demo.switch_to("Ben")
        demo.tap("Beitreten")
        demo.switch_to("Ada")
        demo.tap("Starten")

        turn = re.compile(r"(Ada|Ben), (?:fütter|nimm|wirf)")
        for _ in range(2):
            demo.wait_for(turn)
            demo.switch_to(turn.search(demo.text(turn))[1])
            demo.pick()

        demo.wait_for(turn)
        demo.tap("Regeln")
        expect(demo.page.get_by_role("button", name="Weiter")).to_be_in_viewport()
        board = demo.messages.filter(has_text=turn)
        assert board.count() == 1
        assert board.locator("img").last.evaluate("image => image.naturalWidth") > 1000
