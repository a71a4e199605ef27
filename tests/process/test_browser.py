"""The demo in a browser, at a phone's width."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import CHROMIUM, open_demo

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")


def test_the_demo_opens_on_a_living_club_whose_time_can_pass_in_german():
    with open_demo(390, 844, "--language", "de") as demo:
        page = demo.page
        demo.wait_for("Das ist das echte Tablebee")
        assert page.locator("#toolbar").bounding_box()["height"] < 70
        page.locator("#channel-composer-input").fill("/honk rules")
        expect(page.locator(".command-entry").first).to_contain_text("zwei Minuten")

        demo.command("history")
        assert "HONK!" in demo.text()
        demo.command("tables")
        assert "Liga" in demo.text()

        board = demo.messages.filter(has_text=re.compile(r"Ada, (?:fütter|nimm|wirf)"))
        assert "in 23 Stunden" in board.inner_text()
        assert board.locator("img").last.evaluate("image => image.naturalWidth") > 1000
        assert not board.locator(".attachment-media-actions").is_visible()

        demo.command("turns")
        assert "in 23 Stunden" in demo.text("Wartet auf dich")
        demo.let_pass("Einen Tag")
        assert demo.messages.filter(has_text="⏰").count()
        assert "in 23 Stunden" not in demo.text("Wartet auf dich")
        demo.command("honk new", computers=1)
        demo.switch_to("Ben")
        demo.tap("Beitreten")
        demo.tap("Regeln")
        expect(page.get_by_role("button", name="Weiter")).to_be_in_viewport()
