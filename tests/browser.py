"""Plays `tablebee demo` in Chromium, as a person would.

with open_demo(width=390, height=844) as demo:
    demo.command("honk new", pace="live")
    demo.switch_to("Ben")
    demo.tap("Join")
    demo.screenshot("lobby.png")
"""

import re
import shutil
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), None)

OFFLINE = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
_SETTLED = "window.simcordPreview?.ready && window.simcordPreview.awaitingRevision === null"


@contextmanager
def open_demo(width=1100, height=1000, *arguments):
    """Start a demo and a browser. Leaving fails if the bot logged anything or did not end well."""
    launch = [sys.executable, "-m", "tests.loopback.launch", "0"]  # The demo needs no port.
    command = [*launch, "demo", "--no-browser", *arguments]
    root = Path(__file__).parents[1]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=log, text=True) as bot,
    ):
        try:
            url = next(line.split()[-1] for line in bot.stdout if line.startswith("Play at"))
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)
                page = browser.new_page(viewport={"width": width, "height": height})
                page.goto(url)
                yield Demo(page)
        finally:
            bot.terminate()
            try:
                bot.wait(30)
            finally:
                bot.kill()
                log.seek(0)
                sys.stderr.write(logged := log.read())
    assert (bot.returncode, logged) == (0, "")


class Demo:
    """Each action returns when the page shows its result. `page` is Playwright's own."""

    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")
        self.settle()

    def settle(self):
        self.page.wait_for_function(f"() => {_SETTLED}")

    def switch_to(self, name):
        self.page.locator("#viewer-picker").select_option(label=name)
        self.settle()

    def command(self, name, /, **options):
        """Options are typed as a person types them; a suggestion that matches is chosen."""
        page = self.page
        page.locator("#channel-composer-input").fill(f"/{name}")
        page.locator(".command-entry").get_by_text(f"/{name}", exact=True).click()
        for option, value in options.items():
            field = page.locator(f"input[data-option='{option}']")
            if not field.count():
                page.locator(".command-ghost").click()
                page.locator(f".command-suggestion[data-value='{option}']").click()
            field.fill(str(value))
            page.wait_for_timeout(500)  # The page waits for a pause before it asks for suggestions.
            self.settle()
            suggestions = page.locator(".command-suggestion", has_text=str(value))
            if suggestions.count():
                suggestions.first.click()
        self._act(page.locator("#send-message"))

    def buttons(self, message=None):
        """The labels of the buttons that can be tapped, in one message or in all."""
        found = (message or self.messages).locator("button.component-button:enabled .button-label")
        return found.all_inner_texts()

    def tap(self, label):
        """Press the lowest button whose label starts like this."""
        labels = self.page.locator(".button-label", has_text=re.compile(f"^{re.escape(label)}"))
        self._act(self.messages.locator("button.component-button", has=labels).last)

    def pick(self, label="", prompt=""):
        """In the lowest menu that shows this prompt, choose the first entry with this label."""
        self.messages.locator(".select-trigger", has_text=prompt).last.click()
        self._act(self.page.locator(".select-option:visible", has_text=label).first)

    def let_pass(self, label):
        """Tap a button of the demo's clock."""
        self.page.locator("#demo-clock button", has_text=label).click()
        self.page.wait_for_selector("#demo-clock:enabled", timeout=120_000)
        self.settle()

    def text(self, containing=""):
        """The lowest message that holds this text or pattern."""
        return self.messages.filter(has_text=containing).last.inner_text()

    def wait_for(self, text):
        self.messages.filter(has_text=text).last.wait_for()
        self.settle()

    def screenshot(self, path):
        self.settle()
        self.page.screenshot(path=path)

    def _act(self, control):
        with self.page.expect_response("**/api/action") as answer:
            control.click()
        receipt = answer.value.json()
        assert not receipt["rejected"], receipt["diagnostics"]
        self.settle()
