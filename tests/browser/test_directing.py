import csv
import re

import openpyxl
from playwright.sync_api import expect

from rentier.audit import audit_tournament
from rentier.rules import load_edition
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from tests.browser.people import MARKUP, NAMES, answer, button, by_keys, download, inspect, question, tab

BOTS = ["Aspen", "Birch", "Cedar", "Elm", "=1+1"]


def test_a_director_runs_an_event_from_upload_to_results(visit, host, tmp_path):
    sheet = tmp_path / "Anmeldungen.csv"
    rows = [[NAMES[2], "", "North", "nat@example.org"], [MARKUP, "trader", MARKUP, ""], [NAMES[1], "buyer", "", ""]]
    with sheet.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file, delimiter=";").writerows(
            [["Name", "Bot", "Club", "E-mail"], *rows, *([x, "cautious"] for x in BOTS)]
        )
    (tmp_path / "wrong.csv").write_text("name,bot\nann,tradr\n")

    director = visit("/direct")
    director.get_by_label("A director's token").fill(host.token())
    director.keyboard.press("Enter")
    expect(director.get_by_role("alert")).to_contain_text("That token is a player's")
    inspect(director, "sign-in")
    director.get_by_label("A director's token").fill(host.call(IssueTokenRequest(role=ROLE_DIRECTOR, name="Dee")).token)
    director.keyboard.press("Enter")
    director.get_by_label("The sign-up sheet").set_input_files(tmp_path / "wrong.csv")
    expect(director.locator(".trouble").first).to_contain_text("tradr")
    director.get_by_label("The sign-up sheet").set_input_files(sheet)
    expect(director.locator(".understood")).to_have_text("8 entrants: 1 to play themselves, and 7 bots.")
    expect(director.get_by_role("row").nth(2).get_by_role("cell")).to_have_text(["3", MARKUP, "trader", MARKUP, ""])
    assert "example.org" not in director.content()
    director.get_by_label("Title").fill("Winter <b>Open</b>")
    director.get_by_label("Rounds").fill("1")
    director.get_by_label("Clock").select_option("days")
    director.get_by_label("Edition").first.select_option("moscow")
    director.get_by_text("House rules").click()
    director.get_by_label("Landing on Go pays twice").check()
    inspect(director, "new-event")
    by_keys(director, button(director, "Create the tournament"))

    expect(director.get_by_role("heading", level=1)).to_have_text("Winter <b>Open</b>")
    button(director, "Players' links").click()
    with download(director, "Links as csv", tmp_path).open(encoding="utf-8-sig") as file:
        [link] = csv.DictReader(file)
    director.keyboard.press("Escape")
    player = visit(link["link"])
    expect(player.get_by_role("heading", name=NAMES[2])).to_be_visible()
    assert "token" not in player.url
    button(director, "Announce").click()
    director.get_by_label("The announcement").fill(MARKUP)
    by_keys(director, director.get_by_role("dialog").get_by_role("button", name="Announce"))
    expect(player.locator(".announcement bdi")).to_have_text(MARKUP)
    inspect(player, "between-rounds")
    by_keys(director, button(director, "Start round 1"))

    question(player)
    slow = director.get_by_role("group", name="Tables in play").get_by_role("row")
    expect(slow).to_have_count(2)
    expect(slow.last).to_contain_text(NAMES[2])
    button(director, "Pause").click()
    expect(player.locator(".decision")).to_contain_text("Paused by a director")
    expect(player.locator(".answers button")).to_have_count(0)
    button(director, "Resume").click()
    question(player)

    expect(director.locator(".event-head")).to_contain_text("moscow edition · arena rules")
    expect(player.locator(".rules")).to_contain_text("Landing on Go pays the salary twice.")
    button(director, re.compile("^Fine, table"), exact=False).click()
    director.get_by_label("The player").select_option(NAMES[2])
    expect(director.get_by_role("dialog")).to_contain_text(f"They owe the bank {load_edition('moscow').amount(50)},")
    answer(director, "Fine them", "She threw the dice at a rival.")
    expect(player.locator(".story")).to_contain_text(re.compile(f"fined {NAMES[2]}|{NAMES[2]} was fined"))

    button(player, "Protest this moment").click()
    player.get_by_label("What went wrong?").fill(MARKUP)
    button(player, "Send to the director").click()
    expect(director.locator(".alert q")).to_have_text(MARKUP)
    inspect(director, "direct")
    button(director, re.compile("^Rule, table"), exact=False).click()
    places = director.get_by_role("dialog").get_by_role("combobox")
    places.nth(1).select_option("1")
    director.get_by_label("The reason").fill("The hall closes.")
    button(director, "Give this result").click()
    expect(director.get_by_role("alert")).to_have_text("Two players cannot share a place.")
    inspect(director, "ruling")
    for place in places.all():
        place.select_option("0")
    director.get_by_role("dialog").get_by_label(NAMES[2]).select_option("1")
    answer(director, "Give this result", "The hall closes.")
    expect(player.locator(".decision")).to_contain_text("You won")
    button(director, "Close the tournament").click()
    expect(director.locator(".toast")).to_contain_text("waits for the answer to 1 protest")
    button(director, "Uphold").click()
    answer(director, "Answer", "She was right.")
    button(director, "Close the tournament").click()
    expect(director.locator(".title-row .pill")).to_have_text("Over")

    tab(director, "Fair play")
    expect(director.get_by_role("tabpanel")).to_contain_text("From 2 finished games, and 12 pairs")
    inspect(director, "fair-play")
    tab(director, "Results")
    expect(director.locator(".acts")).to_contain_text("upheld protest")
    inspect(director, "record")
    lines = list(openpyxl.load_workbook(download(director, "Results as xlsx", tmp_path))["Standings"].values)[1:]
    assert {line[1] for line in lines} == {*NAMES, *BOTS}
    assert {line[1]: line[6] for line in lines}[NAMES[2]] == 12
    report = audit_tournament(download(director, "The log", tmp_path))
    assert (report.ok, report.finished, len(report.games)) == (True, True, 2)
    button(player, "On to the next round").click()
    expect(player.locator("section.panel")).to_contain_text("with 12 points")
