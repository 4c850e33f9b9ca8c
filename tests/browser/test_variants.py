"""Editions, presets and options. The seeds are those that soon bring up what each test is about."""

import json
import re
from dataclasses import replace

from playwright.sync_api import expect

from rentier.game.live_game import LiveGame
from rentier.rules import Bid, load_edition
from rentier.rules.commands import Choose, Play, Upgrade
from rentier.rules.edition_file import packaged_names
from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord
from rentier.web.replay_file import replay_file
from tests.browser.people import (
    MARKUP,
    button,
    download,
    give_the_usual_answer,
    inspect,
    next_question,
    personal_link,
    question,
)
from tests.client.hosts import moves_of
from tests.support.games import fixture, records_of

TEXT = json.dumps(MARKUP)
STREET = 'kind = "street", price = 20, mortgage = 10, house_price = 10'
VILLAGE = f"""
name = {TEXT}
money = "<i>{{}}"
money_times = 10000
house_names = ["<b>hut", "<b>huts"]
hotel_names = [{TEXT}, {TEXT}]
min_players = 2
max_players = 3
dice = [2, 2]
doubles_to_jail = 3
jail_throws = 3
start_cash = 500
salary = 20
jail_fine = 5
interest_percent = 10
houses = 9
hotels = 2
squares = [
  {{ name = "Gate", kind = "go" }},
  {{ name = {TEXT}, group = {TEXT}, {STREET}, rents = [1, 2, 3, 4, 5, 6] }},
  {{ name = "Mill", group = "red; color: red", {STREET}, rents = [2, 3, 4, 5, 6, 7] }},
  {{ name = "Stocks", kind = "jail" }},
  {{ name = "Tithe", kind = "tax", tax = 15 }},
  {{ name = "Green", kind = "parking" }},
  {{ name = "Gossip", kind = "card", deck = {TEXT} }},
  {{ name = "Ferry", kind = "station", group = "boats", price = 30, mortgage = 15, rents = [8] }},
  {{ name = "Toll", kind = "tax", tax = 5 }},
]
cards = [{{ id = {TEXT}, deck = {TEXT}, effect = "pay", amount = 3, text = {TEXT} }}]
"""


def open_game(visit, host, *names, **setup):
    game = host.table(outside=len(names), **setup)
    return game.game_id, *(visit(personal_link(host, game.event_id, name)) for name in names)


def is_the_end(asked):
    return asked.startswith(("You won", "You came"))


def play_until(page, wanted):
    while not (asked := question(page)).startswith(wanted):
        assert not is_the_end(asked), f"The game ended before {wanted!r}."
        give_the_usual_answer(page, asked)


def marked(page):
    return page.locator(".square").evaluate_all("all => all.flatMap((x, n) => x.matches('.choosable') ? [n] : [])")


def test_the_web_app_writes_every_sum_as_its_edition_does(visit):
    odd = [replace(load_edition(), money="$& {} $1", money_times=times) for times in (1, 7, 250, 10**6, 10**12 - 1)]
    editions = [*map(load_edition, packaged_names()), *odd]
    sums = [0, 1, -1, 4, 10, 99, 100, 101, 999, 1000, 1001, -1500, 20_050, 10**6, 123_456_789, 10**12 - 1]
    written = visit("/nope").evaluate(
        """async ([editions, sums]) => {
            const { money } = await import("/static/money.js");
            return editions.map((edition) => sums.map((sum) => money(edition, sum)));
        }""",
        [[{"money": each.money, "money_times": each.money_times} for each in editions], sums],
    )
    assert written == [list(map(edition.amount, sums)) for edition in editions]


def test_junior_is_played_to_its_end_and_replayed_from_a_file(visit, host, tmp_path):
    setup = {"edition": "junior", "bots": ["buyer", "trader"], "max_rounds": 100, "options": ["start_cash=14"]}
    game, page = open_game(visit, host, "ann", seed="221", **setup)
    play_until(page, "Which square is your present?")
    expect(page.locator(".square")).to_have_count(24)
    expect(page.locator(".dice .die")).to_have_count(1)
    expect(page.locator(".choices button")).to_have_count(len(squares := marked(page)))
    inspect(page, "junior")
    page.locator(".square").nth(1 if 1 not in squares else 4).click()
    expect(page.locator(".deed tr")).to_have_text(["Rent1", "With the pair2"])
    expect(page.locator(".deed .terms")).to_have_text("Price 1")
    page.locator(".square").nth(squares[-1]).click()
    while not is_the_end(asked := question(page)):
        assert page.locator(".own-deeds, [data-key='Offer a trade']").count() == 0
        give_the_usual_answer(page, asked)

    expect(page.locator(".verdict")).to_contain_text("passes")
    assert next(move for move in moves_of(2, host.audited(game)) if isinstance(move, Choose)) == Choose(squares[-1])
    replay = visit(download(page, "Download a replay", tmp_path).as_uri() + "#at=9999", offline=True)
    expect(replay.locator(".notice.result")).to_contain_text("A player could not pay, and the most cash wins.")
    expect(replay.locator(".game-head")).to_contain_text("junior edition")
    expect(replay.locator(".rules")).to_contain_text("There are no auctions, buildings, mortgages or trades.")


def test_a_millionaire_bids_in_thousands_goes_up_a_level_and_forces_a_swap(visit, host):
    game, page = open_game(visit, host, "ann", edition="millionaire", max_rounds=4, seed="240")
    play_until(page, "Buy it?")
    assert 18 <= page.locator(".band .fortune").count() < 22
    button(page, "Send to auction").click()
    play_until(page, "Your bid")
    page.keyboard.type("61")
    expect(page.locator(".bidding .echo")).to_have_text("That is 61k")
    inspect(page, "millionaire-bid")
    page.get_by_role("spinbutton").press("Enter")

    play_until(page, "Go up to level 2?")
    expect(page.locator(".decision .primary")).to_have_text("Go up a level−50k")
    page.locator(".decision .primary").click()
    own = page.locator(".player", has_text="ann")
    expect(own).to_contain_text("level 2")
    play_until(page, "Anything else?")
    expect(own.locator(".kept")).to_contain_text("force a swap of deeds")
    inspect(page, "millionaire")
    page.locator(".extras li", has_text="force a swap").get_by_role("button").click()
    assert question(page) == "Which deed do you take?"
    page.locator(".square").nth(taken := marked(page)[0]).click()
    assert question(page) == "Which deed do you give?"
    given = marked(page)[-1]
    page.locator(".choices button").last.click()
    expect(page.locator(".square").nth(taken)).to_have_accessible_name(re.compile("owned by ann"))
    expect(page.locator(".square").nth(given)).to_have_accessible_name(re.compile("owned by buyer"))

    play_until(page, ("You won", "You came"))
    expect(page.get_by_role("group", name="Accounts").get_by_role("cell", name="372k")).to_have_count(2)
    moves = moves_of(1, host.audited(game))
    assert {Bid(61), Upgrade(), Choose(taken)} <= {*moves}
    assert any(isinstance(move, Play) for move in moves)


def test_an_owner_claims_a_rent_and_is_told_why_building_is_closed(visit, host):
    setup = {"edition_toml": VILLAGE, "rules": "strict", "options": ["dealt_deeds=1"], "bots": [], "max_rounds": 9}
    _, ann, bob = open_game(visit, host, "ann", "bob", seed="33", **setup)
    while not (turn := next_question(ann, bob))[0].locator(".unclaimed").count():
        give_the_usual_answer(*turn)
    debtor, owner = (ann, bob) if turn[0] is ann else (bob, ann)
    expect(debtor.locator(".refused")).to_contain_text("only before the first throw of your turn")
    expect(debtor.locator(".urgent-moves button")).to_have_count(0)
    expect(claim := owner.locator(".urgent-moves button")).to_be_focused()
    rent = claim.text_content().removeprefix("Claim ")
    inspect(owner, "claim")
    owner.keyboard.press("Enter")
    expect(debtor.locator(".story .of-rent").first).to_contain_text(rent)
    expect(owner.locator(".urgent-moves button, .unclaimed")).to_have_count(0)

    give_the_usual_answer(debtor, question(debtor))
    assert question(owner) == "Your throw"
    owner.locator("[data-key^=build]").click()
    expect(owner.locator(".own-deeds")).to_contain_text("1 <b>hut")


def test_the_speed_die_the_pot_and_the_time_are_shown(visit, host):
    setup = {"edition_toml": VILLAGE, "rules": "championship", "options": ["parking_pot"], "max_rounds": 30}
    _, page = open_game(visit, host, "ann", seed="23", **setup)
    expect(page.locator(".stakes").get_by_role("timer")).to_have_text(re.compile(r"^(90:00|8\d:\d\d)$"))
    play_until(page, "Where does the bus stop?")
    expect(page.locator(".die.speed .bus")).to_be_visible()
    play_until(page, "Three of a kind")
    expect(page.locator(".dice .die")).to_have_count(3)
    expect(page.locator(".choices button")).to_have_count(9)
    expect(page.locator(".choices .primary")).to_be_focused()
    pot = page.locator(".stakes li", has_text="Pot").text_content().removeprefix("Pot ")
    expect(page.locator(".square.parking")).to_have_accessible_name(re.compile(f"a pot of {pot}"))
    inspect(page, "triple")
    page.locator(".square.parking").press("Enter")
    expect(page.locator(".stakes")).to_contain_text("Pot <i>0")


def test_a_guest_plays_an_edition_of_their_own_whose_names_stay_text(visit, host, tmp_path):
    (tmp_path / "village.toml").write_text(VILLAGE)
    (tmp_path / "wrong.toml").write_text(VILLAGE.replace("[2, 3, 4, 5, 6, 7]", "[2, 1, 4, 5, 6, 7]"))
    page = visit("/")
    edition, seats = page.get_by_label("Edition").first, page.get_by_label("Players", exact=False).first
    edition.select_option("junior")
    expect(seats.get_by_role("option")).to_have_text(["2", "3", "4"])
    page.get_by_label("Rules").select_option("championship")
    button(page, "Play against bots").click()
    expect(page.get_by_role("alert")).to_contain_text("needs two dice")

    edition.select_option(label="Your own…")
    page.get_by_label("The edition file").set_input_files(tmp_path / "wrong.toml")
    expect(page.locator(".trouble").first).to_contain_text("squares[2].rents must rise")
    page.get_by_label("The edition file").set_input_files(tmp_path / "village.toml")
    expect(seats.get_by_role("option")).to_have_text(["2", "3"])
    page.get_by_text("Other options").click()
    expect(page.get_by_label("The speed die")).to_be_checked()
    page.get_by_label("The speed die").uncheck()
    page.get_by_label("Time limit").fill("")
    page.get_by_label("Cash at the start").fill("7500")
    expect(page.locator(".field", has_text="Cash at the start")).to_contain_text("That is <i>7.5M")
    page.get_by_label("Deeds dealt to each").fill("1")
    inspect(page, "front-options")
    button(page, "Play against bots").click()

    play_until(page, ("Your throw", "Anything else?"))
    button(page, "Offer a trade").click()
    (own := page.get_by_role("group", name="You give")).get_by_label("Cash").fill("15")
    expect(page.locator(".objection")).to_contain_text("in steps of <i>10k")
    own.get_by_label("Cash").fill("1500")
    own.get_by_role("checkbox").first.check()
    button(page, "Send the offer").click()
    expect(page.locator(".story")).to_contain_text("<i>1.5M")
    question(page)
    page.locator(".square").nth(1).click()
    expect(page.locator(".deed th")).to_have_text(["Rent", "1 <b>hut", *(f"{n} <b>huts" for n in (2, 3, 4)), MARKUP])
    page.locator(".rules summary").click()
    inspect(page, "own-edition")
    assert page.locator("main i, main b b").count() == 0

    game = page.url.partition("#")[0].rpartition("/")[2] + "-1-1"
    options = GameRecord.FromString(host.call(ReadGameRequest(game_id=game)).entries[0]).opening.options
    assert (options.start_cash, options.speed_die, options.HasField("minutes"), options.equal_turns) == (750, 0, 0, 1)


def test_a_replay_shows_when_time_was_called(visit, tmp_path):
    entries = []
    match = LiveGame(fixture(rules="championship", minutes=1, no_auctions=True), lambda _, entry: entries.append(entry))
    match.start(now_ms := 1000)
    while not match.over:
        match.play(1, now_ms := now_ms + 5000, lambda: True)
    called = next(record.seq for record in records_of(entries) if record.command.HasField("time_up"))
    (tmp_path / "g.html").write_bytes(replay_file(entries))
    page = visit(f"{(tmp_path / 'g.html').as_uri()}#at={called - 1}")
    expect(page.locator(".stakes")).to_have_text("1 minute")
    page.keyboard.press("ArrowRight")
    expect(page.locator(".stakes")).to_have_text("Time is up: the last round")
    page.keyboard.press("End")
    expect(page.locator(".notice.result")).to_contain_text("Time is up, and the greatest worth wins.")
