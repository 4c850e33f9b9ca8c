"""A ladder's pages. The server is in this process, with a runner that reports what the test says."""

import asyncio
import csv
import re
from concurrent.futures import Future, ThreadPoolExecutor, wait
from datetime import UTC, datetime
from types import SimpleNamespace
from zipfile import ZipFile

import openpyxl
import pytest
from playwright.sync_api import expect

from rentier.platform.settings import Settings
from rentier.server.health import Health
from rentier.server.web_server import listening, web_server
from rentier.v1.ladder_log_pb2 import FAILURE_KIND_MEMORY, ProgramFailure
from rentier.v1.ladder_pb2 import GetLadderRequest, ProgramOutput
from tests.browser.people import MARKUP, NAMES, answer, button, by_keys, download, inspect, tab
from tests.support.command import rentier
from tests.support.gateway import Caller, serving
from tests.support.ladder import FakeRunner, ServedLadder, bot_file, submit


@pytest.fixture
def host(tmp_path):
    """`do` runs a coroutine in the server's loop."""
    ready, done = Future(), Future()

    async def serve():
        async with (
            serving(tmp_path / "data") as served,
            web_server(
                Settings(data=tmp_path / "data"), served.services.gateway, listening("127.0.0.1", 0), Health(True)
            ) as url,
        ):
            ready.set_result((served, url.removeprefix("http://"), asyncio.get_running_loop()))
            await asyncio.wrap_future(done)

    with ThreadPoolExecutor(1) as thread:
        wait([ready, work := thread.submit(asyncio.run, serve())], return_when="FIRST_COMPLETED")
        served, web, loop = (ready if ready.done() else work).result()
        yield SimpleNamespace(
            served=served, web=web, do=lambda job: asyncio.run_coroutine_threadsafe(job, loop).result()
        )
        done.set_result(None)
        work.result()


async def run_out_of_memory(served):
    """Plays the next match, in whose first game the first program fails. Returns the address of that move."""
    runner = FakeRunner(served)
    job = await runner.take()
    games = await runner.play(job)
    place = {"version": job.programs[0].version, "game_id": games[0]}
    failure = ProgramFailure(**place, seq=2, kind=FAILURE_KIND_MEMORY, detail="used over 512 MB of memory")
    await runner.finish(job, failures=[failure], outputs=[ProgramOutput(**place, text=MARKUP)])
    return f"/games/{games[0]}#at=2"


def choose_file(page, label, name, content):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "text/plain", "buffer": content})


def test_an_entrant_joins_submits_and_finds_out_why_their_bot_failed(visit, host, tmp_path):
    ladder = host.do(ServedLadder.made(host.served, setup={"name": MARKUP}))
    page = visit(f"/join#code={ladder.code}")
    page.get_by_label("Your name").fill(MARKUP)
    page.keyboard.press("Enter")
    choose_file(page, "A Python file or a zip", "bot.zip", b"no zip")
    by_keys(page, button(page, "Submit"))
    expect(page.get_by_role("alert")).to_contain_text("not a zip archive")

    files = {"bot.py": bot_file(), "données/empty": b"", "weights": bytes(range(256)) * 1000}
    for name, content in (
        files | {".env": b"KEY=1", ".git/config": b"", "env/pyvenv.cfg": b"", "env/a.py": b""}
    ).items():
        (path := tmp_path / "mine" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    page.get_by_label("Or a folder").set_input_files(tmp_path / "mine")
    button(page, "Submit").click()
    expect(page.get_by_text("It is waiting for its trial")).to_be_visible()
    with ZipFile(download(page, "Download the code, submission 1", tmp_path)) as stored:
        assert {name: stored.read(name) for name in stored.namelist()} == files
    host.do(FakeRunner(host.served).run())
    in_a_match = host.do(run_out_of_memory(host.served))

    choose_file(page, "A Python file or a zip", "bot.py", bot_file("greedy"))
    button(page, "Submit").click()
    expect(page.get_by_role("heading", name="Your latest: submission 2")).to_be_visible()
    host.do(run_out_of_memory(host.served))
    expect(page.locator("[role=status] .trouble")).to_contain_text("used over 512 MB of memory")
    expect(page.locator("pre")).to_have_text(MARKUP)
    expect(page.get_by_text("Submission 1 goes on playing.")).to_be_visible()
    inspect(page, "ladder-own", narrow=360)

    choose_file(page, "A Python file or a zip", "bot.py", bot_file("modest"))
    button(page, "Submit").click()
    expect(page.get_by_role("heading", name="Your latest: submission 3")).to_be_visible()
    host.do(FakeRunner(host.served).run())
    by_keys(page, button(page, "Let it play, submission 1"))
    expect(button(page, "Let it play, submission 3")).to_be_visible()

    page.get_by_label("Only matches in which the program failed").check()
    by_keys(page, button(page, "Output in match 2"))
    expect(page.get_by_role("dialog").locator("pre")).to_have_text(MARKUP)
    page.keyboard.press("Escape")
    by_keys(page, page.locator(".match").get_by_role("link", name="See the move"))
    expect(page.get_by_role("slider")).to_have_value("2")
    assert page.url.endswith(in_a_match)
    page.get_by_role("link", name="Back to the ladder").click()

    tab(page, "Standings")
    expect(page.get_by_role("row").filter(has_text="house bot")).to_contain_text(re.compile(r"buyer.*1000\d+ to \d+"))
    tab(page, "Ratings")
    by_keys(page, button(page, "Hide buyer"))
    expect(page.locator(".ratings polyline")).to_have_count(1)
    by_keys(page, button(page, "Show"))
    expect(page.get_by_role("img", name="buyer from 1000 to 1000")).to_be_visible()
    inspect(page, "ladder-ratings", narrow=360)
    page.goto("/")
    expect(page.get_by_role("link", name="Ladder, 1 entrant")).to_have_count(2)  # as one of theirs, and of all

    page.goto(f"/join#token={ladder.director.token}")
    page.get_by_role("link", name="Direct a ladder").click()
    page.get_by_role("link", name="Ladder, 1 entrant").click()
    button(page, "Call off").click()
    answer(page, "Call it off", MARKUP)
    expect(page.locator(".agenda")).to_contain_text(f"It was called off: {MARKUP}")
    expect(button(page, "Submit")).to_be_hidden()


def test_a_director_runs_a_ladder_from_its_roster_to_its_results(visit, host, tmp_path):
    token = host.do(host.served.caller("director")).token
    page = visit("/ladders", timezone_id="Asia/Tokyo")
    page.get_by_label("A director's token").fill(token)
    page.keyboard.press("Enter")
    page.get_by_label("Title").fill("Autumn")
    roster = "Name,Student ID,Email\nAnn,007,ann@example.org\nBob,008,\nCy,009,\n"
    choose_file(page, re.compile("^The roster"), "class.csv", roster.encode())
    expect(page.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(["Ann", "007", "ann@example.org"])
    page.get_by_label("Players at a table").select_option("2")
    for label, value in (
        ("ends after round", "2"),
        ("in the final", "1"),
        ("Memory", "256"),
        ("deadline", "2001-01-01T09:00"),
    ):
        page.get_by_label(label).fill(value)
    page.get_by_label("expert").uncheck()
    button(page, "Create the ladder").click()
    expect(page.get_by_role("alert")).to_contain_text("That deadline has passed")
    page.get_by_label("The deadline").fill("2101-01-01T09:00")
    inspect(page, "new-ladder", narrow=360)
    by_keys(page, button(page, "Create the ladder"))

    by_keys(page, button(page, "Add entrants"))
    id_ = page.url.rpartition("/")[2]
    settings = host.do(host.served.services.ladder.get_ladder(GetLadderRequest(ladder_id=id_))).ladder.settings
    assert (settings.limits.memory_mb, settings.table_size, settings.open_to_code) == (256, 2, False)
    assert settings.deadline_ms == datetime(2101, 1, 1, tzinfo=UTC).timestamp() * 1000
    page.get_by_label("One entrant's name").fill(NAMES[1])
    choose_file(page, re.compile("^The roster"), "class.csv", roster.encode())
    button(page, "Add them").click()
    expect(page.get_by_text("Added 1 new entrant.")).to_be_visible()
    button(page, "Entrants' links").click()
    with download(page, "Links as csv", tmp_path).open(encoding="utf-8-sig") as file:
        links = {row["name"]: row["link"] for row in csv.DictReader(file)}
    button(page, "Open it to the code").click()
    expect(page.get_by_label("The invitation")).to_have_value(re.compile("/join#code=."))
    page.keyboard.press("Escape")

    async def submit_and_be_tried(name, trial):
        await (await submit(Caller(host.served.channel, links[name].partition("=")[2]), bot_file(name)))
        await trial

    host.do(submit_and_be_tried("Ann", FakeRunner(host.served).run()))
    host.do(submit_and_be_tried("Bob", FakeRunner(host.served).run()))
    host.do(submit_and_be_tried("Cy", run_out_of_memory(host.served)))
    host.do(FakeRunner(host.served).run())
    expect(page.get_by_role("row").filter(has_text="Cy")).to_contain_text("used over 512 MB of memory")
    inspect(page, "ladder-roster", narrow=360)
    by_keys(page, button(page, "Not submitted (1)"))
    expect(page.get_by_role("table").get_by_role("link")).to_have_text([NAMES[1]])
    button(page, "With problems (1)").click()
    by_keys(page, page.get_by_role("link", name="Cy"))
    by_keys(page, button(page, "Trial, submission 1"))
    expect(page.get_by_role("dialog").locator("pre")).to_have_text(MARKUP)
    page.keyboard.press("Escape")
    by_keys(page, button(page, "Disqualify"))
    answer(page, "Disqualify", "Copied")

    ann = visit(links["Ann"])
    expect(ann.get_by_role("tab")).to_have_text(["Your bot", "Standings", "Ratings", "Matches", "About"])
    button(page, "Pause").click()
    expect(ann.get_by_text("A director has paused the matches")).to_be_visible()
    by_keys(page, button(page, "Resume"))
    button(page, "Begin the final").click()
    by_keys(page, button(page, "Begin it"))
    expect(page.get_by_text("The final has played 0 of 1 table.")).to_be_visible()
    host.do(FakeRunner(host.served).run())
    expect(ann.get_by_text("The final is over.")).to_be_visible()
    expect(button(ann, "Submit")).to_be_hidden()

    tab(page, "Standings")
    expect(page.locator(".medal")).to_have_count(2)
    button(page, "At the deadline").click()
    expect(page.get_by_text("house bot", exact=True)).to_have_count(4)
    inspect(page, "ladder-standings", narrow=360)
    tab(page, "Entrants")
    header, *rows = openpyxl.load_workbook(download(page, "Results as xlsx", tmp_path)).active.values
    results = {row[0]: dict(zip(header, row, strict=True)) for row in rows}
    best, other = sorted((results[each] for each in ("007", "008")), key=lambda row: -row["final_rating"])
    assert (best["final_rank"], other["final_rank"]) == (1, 1 + (other["final_rating"] < best["final_rating"]))
    assert results["009"]["status"] == "disqualified"
    tab(ann, "About")
    expect(ann.locator(".command")).to_have_text(f"rentier audit {id_}.rlog")
    assert rentier("audit", download(ann, "Download the log", tmp_path)).out.startswith("ok")
