import re
from dataclasses import replace

import pytest
from playwright.sync_api import expect

from rentier.rules import load_edition
from rentier.v1.lobby_pb2 import CreateTournamentRequest
from rentier.v1.tournament_service_pb2 import ListStandingsRequest
from rentier.web.replay_file import replay_file
from tests.browser.people import MARKUP, NAMES, button, by_keys, download, inspect
from tests.support.command import answer, rentier
from tests.support.games import play

TREES = ["Alder", "Ash", "Aspen", "Beech", "Birch", "Cedar", "Elm", "Fir", "Hazel", "Larch", "Maple", "Oak", "Zoë"]


def tournament(host, names, **terms):
    setup = {"name": "The Winter Cup", "max_rounds": 60, "seed": "4"}
    id_ = host.call(CreateTournamentRequest(setup=setup, **terms)).tournament_id
    signups = [
        {"name": x, "bot": ("trader", "cautious")[n % 3 == 0], "club": ("North", "")[n % 2]}
        for n, x in enumerate(names)
    ]
    host.direct(id_, enter={"signups": signups})
    return id_


@pytest.fixture(scope="module")
def cup(host):
    id_ = tournament(host, [*NAMES, *TREES], format="knockout")
    host.direct(id_, advance={})
    return id_


def test_the_standings_are_live_and_can_be_searched(visit, host):
    id_ = tournament(host, [*NAMES, *TREES], rounds=2, regulations={"manual": True})
    page, wall = visit(f"/events/{id_}"), visit(f"/events/{id_}/projector")
    rows = page.get_by_role("group", name="Standings").locator("tbody tr")
    expect(rows).to_have_count(16)
    host.direct(id_, advance={})
    expect(page.locator(".agenda")).to_contain_text("Round 2 waits for a director")
    leader = host.call(ListStandingsRequest(tournament_id=id_)).standings[0]
    expect(rows.first.get_by_role("button")).to_have_text(leader.name)
    expect(rows.first.locator(".strong")).to_have_text("12")
    inspect(page, "standings")
    expect(wall.locator(".wall-tables .won")).to_have_count(4)
    expect(wall.locator(".wall-lines li").first).to_contain_text(leader.name)
    inspect(wall, "projector")

    for typed, found in (("ZOE", ["Zoë"]), ("наташ", [NAMES[2]]), ("<img", [MARKUP]), ("nobody", [])):
        page.get_by_role("searchbox").fill(typed)
        expect(rows.get_by_role("button")).to_have_text(found)
    page.get_by_role("searchbox").fill("<")
    by_keys(page, button(page, MARKUP))
    expect(page.get_by_role("dialog").locator(".own bdi")).to_have_text([MARKUP])
    inspect(page, "entrant")
    page.reload()
    expect(page.get_by_role("dialog").get_by_role("heading")).to_have_text(MARKUP)
    page.keyboard.press("Escape")
    by_keys(page, page.get_by_role("tab", name="Standings"), "ArrowRight")
    expect(page.locator(".table-card")).to_have_count(4)
    inspect(page, "rounds")
    page.get_by_role("searchbox").fill("hazel")
    expect(page.locator(".table-card")).to_have_count(1)
    page.get_by_role("link", name=re.compile("^Table")).click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Hazel")


def test_a_knockout_has_a_bracket(visit, cup):
    page = visit(f"/events/{cup}#tab=bracket")
    expect(page.locator(".title-row .pill")).to_have_text("Over")
    expect(page.locator(".bracket h2")).to_have_text(["Round 1", "The final"])
    expect(page.locator(".bracket .links path")).to_have_count(4)
    inspect(page, "bracket")


def assert_shows(page, position):
    cash = [f"Cash {player['cash']}" for player in position["players"].values()]
    expect(page.locator(".player-cash")).to_have_text(cash)
    labels = page.locator(".square").evaluate_all("squares => squares.map((square) => square.ariaLabel)")
    for seat, (name, player) in enumerate(position["players"].items(), start=1):
        assert [n for n, label in enumerate(labels) if f"owned by {name}," in label] == player["deeds"]
        assert player["out"] or name in labels[player["at"]].partition("here: ")[2]
        for square in player["deeds"]:  # the owner's number, for whoever cannot tell the colour
            assert page.locator(".square").nth(square).locator(".owner .mark").text_content() == str(seat)
    for selector, key in ((".band .hotel", "hotels"), (".square.mortgaged", "mortgaged")):
        expect(page.locator(selector)).to_have_count(sum(len(each[key]) for each in position["players"].values()))
    houses = sum(sum(each["houses"].values()) for each in position["players"].values())
    expect(page.locator(".band .house")).to_have_count(houses)


def test_a_game_is_stepped_through_by_keys_and_any_moment_has_a_link(visit, host, cup, tmp_path):
    game = f"{cup}-1-1"
    page = visit(f"/games/{game}")
    expect(page.locator(".verdict")).to_contain_text("passes")
    log, slider = download(page, "Download the log", tmp_path), page.get_by_role("slider")
    assert_shows(page, answer("show", log))
    page.goto("about:blank")
    page.goto(f"/games/{game}#at=300")
    expect(slider).to_have_value("300")
    assert_shows(page, answer("show", log, "--at", 300))
    expect(page.locator(".verdict")).to_be_visible()
    inspect(page, "game")
    for key, at in (("ArrowRight", 301), ("ArrowLeft", 300), ("Home", 0), ("ArrowRight", 1)):
        page.keyboard.press(key)
        expect(slider).to_have_value(str(at))
    expect(page).to_have_url(re.compile("#at=1$"))
    page.keyboard.press("p")
    expect(page.locator(".centre-awaited")).to_contain_text(page.locator(".player-name b").nth(1).inner_text())
    page.keyboard.press("p")
    by_keys(page, page.locator(".square").first, "ArrowRight")
    expect(page.locator(".deed-head")).to_have_text("Mediterranean Avenue")
    record = page.get_by_role("group", name="Payments").get_by_role("link").nth(3)
    record.click()
    expect(slider).to_have_value(record.inner_text())
    page.evaluate("location.hash = 'at=7'; history.replaceState(null, '', '#at=2')")  # as the page's own timer may
    expect(slider).to_have_value("7")


def test_an_exported_file_replays_with_no_server(visit, host, cup, tmp_path):
    games = answer("games", "--tournament", cup, "--data", host.folder)["games"]
    game, file = next(game["id"] for game in games if MARKUP in game["players"]), tmp_path / "game.html"
    answer("export", game, "--format", "html", "-o", file, "--data", host.folder)
    page = visit(f"{file.as_uri()}#at=200", offline=True)
    expect(page.get_by_role("heading", level=1)).to_contain_text(MARKUP)
    assert_shows(page, answer("show", download(page, "Download the log", tmp_path), "--at", 200))
    page.keyboard.press("End")
    expect(page.locator(".notice.result")).to_be_visible()
    expect(page.locator(".below-board .verdict")).to_be_visible()
    inspect(page, "replay")


def test_a_simulated_loss_opens_with_no_server(visit, tmp_path):
    call = ["--bots", "random,trader", "--games", 1, "--seed", 1, "--save", tmp_path / "my games #1"]
    [saved] = answer("simulate", *call, "--losses-of", "random")["saved"]
    opened = rentier("open", saved["file"], "--json", env={"BROWSER": "echo"})
    assert opened.json["url"] in opened.err  # which is what the browser was given
    page = visit(f"{opened.json['url']}#at=100", offline=True)
    assert_shows(page, answer("show", saved["file"], "--at", 100))
    page.keyboard.press("End")
    expect(page.locator(".notice.result")).to_contain_text("trader")
    expect(page.locator(".below-board .verdict")).to_contain_text("passes its audit")


@pytest.mark.parametrize("size", [13, 24])
def test_a_board_of_another_size_is_drawn_from_its_edition(visit, tmp_path, size):
    classic = load_edition()
    squares = [
        replace(each, group=each.group and f"of {each.group}", name=each.name + MARKUP * (n == 1))
        for n, each in enumerate(classic.squares[:size])
    ]
    cards = tuple(card for card in classic.cards if card.square < size)
    (tmp_path / "g.html").write_bytes(
        replay_file(play(edition=replace(classic, squares=tuple(squares), cards=cards), max_rounds=9))
    )
    page = visit((tmp_path / "g.html").as_uri() + "#at=999")
    expect(page.locator(".square")).to_have_count(size)
    assert len({tuple(each.bounding_box().values()) for each in page.locator(".square").all()}) == size
    inspect(page, f"board-of-{size}")


def test_what_is_not_there_or_not_open_says_so(visit, host):
    hidden = host.table(bots=["buyer"], private=True)
    page = visit(f"/games/{hidden.game_id}")
    expect(page.get_by_role("heading", level=1)).to_have_text("Not found")
    for address, words in (
        ("/events/nope", "Not found"),
        ("/nope", "Not found"),
        ("/join#token=x.y.z", "a link that works"),
        (f"/play/{hidden.event_id}", "personal link"),
    ):
        page.goto(address)
        expect(page.get_by_role("heading", level=1)).to_contain_text(words)
    inspect(page, "missing")
