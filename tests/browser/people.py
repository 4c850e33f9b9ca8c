"""What a person does in the web app, and the checks that every web page must pass."""

import os
from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from rentier.v1.lobby_pb2 import EnterTournamentRequest

# Each has to stay text, wherever it is shown.
MARKUP = '<img src=x onerror="alert(1)"></script>'
NAMES = [MARKUP, 'O\'Hara "the Bank" & Co', "Наташа 🎩"]


def button(page, name, exact=True):
    return page.get_by_role("button", name=name, exact=exact)


def tab(page, name):
    page.get_by_role("tab", name=name).click()


def answer(page, verb, reason):
    dialog = page.get_by_role("dialog")
    dialog.get_by_label("The reason").fill(reason)
    dialog.get_by_role("button", name=verb, exact=True).click()
    expect(dialog).to_have_count(0)


def for_table(page, act):
    """A director's button for table 1."""
    return button(page, f"{act}, table 1")


def by_keys(page, target, key="Enter"):
    """Reaches it with Tab alone."""
    expect(target).to_be_visible()
    for _ in range(150):
        if target.evaluate("element => element === document.activeElement"):
            return page.keyboard.press(key)
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {target}.")


def download(page, name, folder):
    with page.expect_download() as started:
        button(page, name).click()
    started.value.save_as(path := folder / started.value.suggested_filename)
    return path


def personal_link(host, event, name):
    token = host.token(name, event_id=event)
    host.connect(token)._connection.call(EnterTournamentRequest(tournament_id=event))
    return f"/join#token={token}"


_QUESTION = """() => {
    const panel = document.querySelector(".decision");
    const isOver = document.querySelector(".notice.result") && panel;
    return (isOver || panel?.matches(".asked[aria-busy=false]")) && panel.querySelector("h2").textContent;
}"""


def question(page):
    """Waits for the next one, or for the end."""
    return page.wait_for_function(_QUESTION).json_value()


def next_question(*pages):
    """The first of these players who is asked something."""
    for _ in range(3000):
        for page in pages:
            if asked := page.evaluate(_QUESTION):
                return page, asked
        pages[0].wait_for_timeout(15)
    raise AssertionError("Nobody is asked anything.")


def give_the_usual_answer(page, asked):
    page.mouse.move(0, 0)  # or the page would wait, in case this is a double click
    if asked == "Your bid":
        button(page, "Pass").click()
    elif asked == "An offer":
        button(page, "Reject").click()
    else:
        page.locator(".decision :is(.choices, .answers, .own-deeds) button").first.click()


def inspect(page, name, narrow=390):
    """At both widths, by day and by night: no name has become markup, nothing spills over, and axe finds nothing.

    With SCREENSHOTS set to a folder, it leaves its pictures there.
    """
    assert page.locator("img[src=x], [onerror]").count() == 0
    for width, height, scheme in ((narrow, 844, "light"), (1440, 900, "dark"), (1440, 900, "light")):
        page.set_viewport_size({"width": width, "height": height})
        page.emulate_media(color_scheme=scheme)
        if folder := os.environ.get("SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{name}-{width}{'-dark' * (scheme == 'dark')}.png"))
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if width > narrow:
            only = {"runOnly": ["color-contrast"]} if scheme == "dark" else {}
            found = Axe().run(page, options={"resultTypes": ["violations"], "preload": False, **only})
            assert not found.violations_count, f"{name}, {scheme}: {found.generate_report()}"
