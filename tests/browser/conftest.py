"""Real Chromium against `rentier serve`. Every test also fails on a script's error, or a request to another site."""

import os
import shutil
from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.client.hosts import HostProcess
from tests.support.size import sized

_TIMEOUT_MS = 45_000


def pytest_itemcollected(item):
    item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def chromium():
    # The headless shell draws no window around each page, which saves a quarter of the time.
    preferred = os.environ.get("CHROMIUM", sized(usual="chromium-headless-shell", full="chromium"))
    names = (preferred, "chromium", "chromium-browser", "google-chrome")
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "These tests need Chromium, on PATH or named by CHROMIUM; on Debian, .ci/install gets it."
    expect.set_options(timeout=_TIMEOUT_MS)
    with sync_playwright() as playwright, closing(playwright.chromium.launch(executable_path=path)) as browser:
        yield browser


@pytest.fixture(scope="session")
def host(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    with (folder / "log").open("w") as log, closing(HostProcess(folder / "data", "127.0.0.1:0", log)) as host:
        yield host
    assert "Traceback" not in (logged := (folder / "log").read_text()), logged[logged.find("Traceback") :][:3000]
    assert "eyJ" not in logged, "The log holds a token."


@pytest.fixture
def visit(chromium, host):
    """Opens an address in a browser of its own, or in another tab of one."""
    troubles, site = [], f"http://{host.web}"

    def note_request(request):
        if not request.url.startswith((f"{site}/", "data:", "blob:", "file:")):
            troubles.append(f"A request to {request.url}")
        if "eyJ" in request.url.partition("#")[0] or request.headers.get("referer"):
            troubles.append(f"A token or a referrer in the request to {request.url}")

    def note_message(message):
        is_of_the_network = message.text.startswith(("Failed to load resource", "WebSocket connection"))
        if message.type == "error" and not is_of_the_network:
            troubles.append(message.text)

    def visit(address, beside=None, **options):
        options = {"base_url": site, "viewport": {"width": 1440, "height": 900}, "reduced_motion": "reduce"} | options
        page = (beside.context if beside else stack.enter_context(chromium.new_context(**options))).new_page()
        page.set_default_timeout(_TIMEOUT_MS)
        page.on("pageerror", lambda error: troubles.append(error.stack or error.message))
        page.on("console", note_message)
        page.on("request", note_request)
        page.goto(address)
        if "#token=" in address:
            page.wait_for_url(lambda url: "/join" not in url)
        return page

    with ExitStack() as stack:
        yield visit
    assert troubles == []
