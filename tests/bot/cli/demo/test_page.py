"""The demo's page at a phone's width."""

import re

import pytest

from tests.browser import CHROMIUM, open_demo


@pytest.mark.skipif(not CHROMIUM, reason="there is no Chromium on the PATH")
def test_the_toolbar_is_one_line_and_nothing_is_printed_over_a_messages_time():
    with open_demo(width=390, height=844) as demo:
        demo.command("honk new", computers=1)
        demo.tap("Start")
        demo.wait_for("Ada, take")
        demo.pick()
        holding = re.compile(r"Ada\sholds")
        demo.wait_for(holding)

        assert demo.page.locator("#toolbar").bounding_box()["height"] < 70
        board = demo.messages.filter(has_text=holding)
        assert board.locator(".message-gutter-time").count() == 1
        assert not board.get_by_text("(edited)").is_visible()
        assert not board.locator(".message-context-actions").is_visible()
