"""Whole games of towers, sides and districts. The seeds are those that soon bring up each new decision."""

import re
from collections import Counter

from playwright.sync_api import expect

from rentier.records.replay import Replay
from rentier.rules import Position
from tests.browser.people import button, by_keys, download, inspect, question
from tests.browser.test_variants import is_the_end, open_game, play_until

# Each of these is played as soon as it is offered, so many times. After that comes the first usual command.
TRIES = {"Bid": 1, "join": 1, "target": 9, "swap": 1, "play": 9, "buy_office": 1, "press": 3, "choose": 2}
TRIES |= {"construct": 4, "demolish": 1, "build": 2}
SETUPS = {
    "empire": {"edition": "empire", "bots": ["buyer", "cautious"], "max_rounds": 9, "seed": "3"},
    "passport": {"edition": "passport", "bots": ["buyer", "cautious"], "max_rounds": 6, "seed": "4"},
    "rivals": {"edition": "rivals", "bots": ["buyer", "cautious"], "max_rounds": 4, "seed": "1"},
    "city": {"edition": "city", "bots": ["buyer", "cautious"], "max_rounds": 4, "seed": "27"},
}
WANTED = {
    "empire": {"Bid", "swap", "target", "play", "buy_office"},
    "passport": {"swap", "play", "choose"},
    "rivals": {"join", "build"},
    "city": {"press", "construct", "choose", "demolish"},
}
USUAL = ("roll", "end", "buy", "Pass", "reject", "decline", "choose", "bankrupt", "mortgage", "sell")


def pick(keys, played):
    """Each key is a command's kind and its fields."""
    kinds = {key.partition(" ")[0]: key for key in sorted(keys, reverse=True)}
    wanted = [kind for kind, most in TRIES.items() if played[kind] < most]
    if not played["declined"] and "buy" in kinds:
        played["declined"] += 1
        return "decline"
    kind = next((kind for kind in (*wanted, *USUAL) if kind in kinds), None)
    assert kind, keys
    played[kind] += 1
    return kinds[kind]


def play_out(page, press, looks):
    """`looks` are called once each, at the first question that starts with their key."""
    played = Counter()
    while not is_the_end(asked := question(page)):
        for start in [start for start in looks if asked.startswith(start)]:
            looks.pop(start)()
        keys = page.locator(".decision button[data-key]").evaluate_all("all => all.map((x) => x.dataset.key)")
        press(page.locator(f'.decision button[data-key="{pick(keys, played)}"]'))
    assert not looks
    return set(played)


def click(target):
    target.page.mouse.move(0, 0)
    target.click()


def press_enter(target):
    target.page.keyboard.press("Shift")  # or the page would wait, in case this Enter was meant for the last button
    by_keys(target.page, target)


def final_position(host, game):
    records = host.audited(game)
    replay = Replay(records[0].opening)
    for record in records:
        replay.apply(record)
    return Position(replay.state)


def assert_towers_are_drawn(page, position):
    names = dict(enumerate(x.name for x in position.squares)) | {x.id: x.name for x in position.edition.pieces}
    for player, tower in zip(position.players, page.locator(".tower").all(), strict=True):
        expect(tower.locator(".tile")).to_have_text([names[tile] for tile in player.tower])
        expect(tower).to_have_accessible_name(re.compile(f"of {player.name}: {player.slots} of 16 slots"))
        if player.tower:
            whole, top = tower.locator(".tower-slots").bounding_box(), tower.locator(".tile").last.bounding_box()
            assert abs(1 - (top["y"] - whole["y"]) / whole["height"] - min(1, player.slots / 16)) < 0.04
    expect(page.locator(".stock b")).to_have_text([str(position.stock(x.id)) for x in position.edition.pieces])


def test_empire_is_played_with_the_mouse_and_replayed_from_a_file(visit, host, tmp_path):
    game, page = open_game(visit, host, "ann", **SETUPS["empire"])

    def bid():
        expect(page.locator(".bidding")).to_contain_text("in steps of 50k")
        assert page.get_by_role("spinbutton").get_attribute("step") == "50"

    def swap():
        expect(page.locator(".die .swap")).to_be_visible()
        inspect(page, "empire")

    played = play_out(page, click, {"Your bid": bid, "Swap, or move?": swap})
    assert played >= WANTED["empire"]
    assert_towers_are_drawn(page, position := final_position(host, game))
    expect(page.locator(".notice.result")).to_contain_text("Their tower is full.")
    expect(page.locator(".verdict")).to_contain_text("passes")
    replay = visit(download(page, "Download a replay", tmp_path).as_uri() + "#at=9999", offline=True)
    assert_towers_are_drawn(replay, position)
    replay.locator(".square").nth(35).click()
    expect(replay.locator(".deed tr")).to_have_text(["Fills4 slots", "Rent50k a slot"])
    expect(replay.locator(".deed .terms")).to_have_text("Price 400k")


def test_passport_is_played_on_a_phone(visit, host):
    game, page = open_game(visit, host, "ann", **SETUPS["passport"])

    def travel():
        expect(page.locator(".square.choosable")).to_have_count(22)
        inspect(page, "passport")
        page.set_viewport_size({"width": 390, "height": 844})

    page.set_viewport_size({"width": 390, "height": 844})
    assert play_out(page, click, {"Travel on?": travel}) >= WANTED["passport"]
    page.keyboard.press("Home")
    expect(page.locator(".tower").first).to_be_visible()
    page.keyboard.press("End")
    page.set_viewport_size({"width": 1440, "height": 900})
    assert_towers_are_drawn(page, final_position(host, game))
    expect(page.locator(".tower .passport")).to_have_count(3)


def test_rivals_is_played_with_the_keyboard(visit, host):
    game, page = open_game(visit, host, "ann", **SETUPS["rivals"])

    def side():
        expect(page.locator(".answers .detail").last).to_contain_text("collect nothing in jail")
        inspect(page, "rivals")

    assert play_out(page, press_enter, {"Which side?": side}) >= WANTED["rivals"]
    position = final_position(host, game)
    for name in ("competitor", "monopolist"):
        members = ", ".join(player.name for player in position.players if player.side == name)
        expect(page.locator(".player", has_text=name)).to_have_count(members.count(",") + 1)
    page.keyboard.press("ArrowLeft")
    expect(page.get_by_role("img", name=f"Monopolists: {members}")).to_be_visible()
    page.keyboard.press("End")
    built = next(square for square in position.players[-1].deeds if position.buildings(square))
    page.locator(".square").nth(built).click()
    expect(page.locator(".deed thead th")).to_have_text(["Competitor", "Monopolist"])
    expect(page.locator(".deed td.applies")).to_have_text([str(position.rent(built))])


def test_city_is_played_with_the_mouse(visit, host):
    game, page = open_game(visit, host, "ann", **SETUPS["city"])

    def plan():
        page.locator(".square.choosable[aria-label*='for sale']").last.click()
        expect(first := page.locator(".choices button:focus")).to_contain_text("bonus")
        expect(first.locator("+ button")).to_contain_text("hazard")
        inspect(page, "city")

    def railroad():
        expect(page.locator(".die.unit .railroad")).to_be_visible()

    assert play_out(page, click, {"Place a bonus": plan, "Where does the railroad": railroad}) >= WANTED["city"]
    position = final_position(host, game)
    kinds = {piece.id: piece.kind for piece in position.edition.pieces}
    standing = Counter(kinds[piece] for square in range(40) for piece in position.pieces(square))
    for kind in ("residential", "industrial", "bonus", "hazard"):
        expect(page.locator(f".square .plot.{kind}")).to_have_count(standing[kind])
    expect(page.locator(".square .badge.of-railroad")).to_have_count(standing["railroad"])
    expect(page.locator(".stock b")).to_have_text([str(position.stock(piece)) for piece in kinds])
    built = next(square for square in position.players[-1].deeds if "industrial" in position.pieces(square))
    page.locator(".square").nth(built).click()
    expect(page.locator(".deed .remark")).to_contain_text("room for")
    expect(page.locator(".deed td.applies")).to_have_text([position.edition.amount(position.rent(built))])


def test_everybody_sees_when_an_open_auction_of_a_district_closes(visit, host):
    game, page = open_game(visit, host, "ann", edition="city", options=["auction=open"], seed="1")
    play_until(page, "Buy it?")
    click(button(page, "Send to auction"))
    for each in (page, visit(f"/games/{game}")):
        expect(each.locator(".notice.auction").get_by_role("timer")).to_have_text(re.compile(r"\d:\d\d"))


def test_the_form_offers_only_what_an_edition_allows(visit):
    page = visit("/")
    edition, rules = page.get_by_label("Edition").first, page.get_by_label("Rules").first
    rules.select_option("championship")
    page.get_by_text("Other options").click()
    expect(page.get_by_label("The game ends when")).to_have_count(0)
    edition.select_option("empire")
    expect(rules.get_by_role("option")).to_have_text(["Classic", "Arena"])
    expect(page.locator(".about")).to_contain_text("swaps tiles. Sealed auctions.")
    expect(page.get_by_text("House rules")).to_be_hidden()
    expect(page.get_by_label(re.compile("Salary|Houses|speed die|deals"))).to_have_count(0)
    edition.select_option("rivals")
    page.get_by_label("The game ends when").select_option("last")
    button(page, "Play against bots").click()
    expect(page.locator(".rules")).to_contain_text("The game goes on until one player is left")
