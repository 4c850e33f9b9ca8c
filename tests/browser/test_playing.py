import re

from playwright.sync_api import expect

from rentier.audit import audit_file
from rentier.rules import Bid, Build, Mortgage, Offer, Roll
from rentier.v1.lobby_pb2 import CreateTournamentRequest
from tests.browser.people import (
    MARKUP,
    NAMES,
    button,
    by_keys,
    download,
    give_the_usual_answer,
    inspect,
    next_question,
    personal_link,
    question,
)
from tests.client.hosts import PATIENT, lapses_in, moves_of

# Ann soon has a whole group, and then a debt.
SEED = "783"


def events_of(kind, records):
    return [getattr(event, kind) for record in records for event in record.events if event.HasField(kind)]


def resign(page):
    """Returns what was still asked before the turn's end."""
    question(page)
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    expect(page.locator(".decision")).to_contain_text(re.compile("You go out|You are out|You came"))
    questions = []
    while not (asked := question(page)).startswith("You came"):
        questions.append("Your throw" if asked == "You are in jail" else asked)
        give_the_usual_answer(page, asked)
    return questions


def test_a_person_finishes_a_game_against_bots_by_keyboard_with_an_auction_and_a_trade(visit, host, tmp_path):
    page = visit(personal_link(host, (game := host.table(bots=["trader", "cautious"], max_rounds=5)).event_id, MARKUP))
    has_bid = has_traded = False
    while not (asked := question(page)).startswith(("You won", "You came")):
        if asked == "Buy it?" and not has_bid:
            by_keys(page, button(page, "Send to auction"))
        elif asked == "Your bid" and not has_bid:
            expect(page.locator(".auction")).to_contain_text("Sealed auction")
            page.keyboard.type("555\n")
            has_bid = True
        elif asked == "Anything else?" and has_bid and not has_traded:
            inspect(page, "play")
            by_keys(page, button(page, "Offer a trade"))
            expect(page.locator(".objection")).to_contain_text("At least one deed")
            expect(button(page, "Send the offer")).to_be_disabled()
            by_keys(page, page.get_by_role("group", name="You give").get_by_role("checkbox").first, "Space")
            expect(button(page, "Send the offer")).to_be_enabled()
            inspect(page, "trade")
            by_keys(page, button(page, "Send the offer"))
            expect(page.locator(".story")).to_contain_text("trader accepted")
            has_traded = True
        else:
            by_keys(
                page,
                button(page, {"Your bid": "Pass", "An offer": "Reject"}[asked])
                if asked in ("Your bid", "An offer")
                else page.locator(".decision .primary"),
            )

    expect(page.locator(".verdict")).to_contain_text("This game passes its audit")
    inspect(page, "over")
    records = host.audited(game.game_id)
    moves = moves_of(seat := [each.name for each in records[0].opening.seats].index(MARKUP), records)
    assert (Bid(555) in moves, any(isinstance(move, Offer) for move in moves), lapses_in(records)) == (True, True, [])
    assert seat in [closed.winner for closed in events_of("auction_closed", records)]
    expect(page.locator(".notice.result li")).to_have_count(3)
    log, receipts = (download(page, name, tmp_path) for name in ("Download the log", "Download my receipts"))
    assert audit_file(log, receipts=receipts).receipts == len(moves)


def test_one_click_starts_a_game_and_neither_a_reload_nor_a_restart_loses_it(visit, host):
    page = visit("/")
    expect(button(page, "Play against bots")).to_be_visible()
    inspect(page, "front")
    button(page, "Play against bots").click()
    while (asked := question(page)) != "Your throw":
        give_the_usual_answer(page, asked)
    page.reload()
    assert question(page) == "Your throw"
    expect(page.locator(".player")).to_have_count(4)

    host.kill()
    button(page, "Throw the dice").click()
    expect(page.locator(".outage")).to_be_visible()
    host.start()
    expect(page.locator(".story")).to_contain_text("Guest threw")
    expect(page.locator(".outage")).to_be_hidden()
    throws = 1 + resign(page).count("Your throw")
    expect(page.locator(".verdict")).to_contain_text("passes")
    records = host.audited(page.url.partition("#")[0].rpartition("/")[2] + "-1-1")
    assert moves_of(3, records).count(Roll()) == throws
    page.goto("/")
    expect(page.locator(".panel", has_text="Yours").get_by_role("link")).to_have_count(1)


def test_friends_meet_by_a_link_and_a_spectator_sees_their_moves_arrive(visit):
    ann = visit("/")
    ann.get_by_label("Your name").fill(NAMES[1])
    ann.get_by_label("Players").select_option("2")
    ann.get_by_label("Rules").select_option("classic")
    button(ann, "Play with friends").click()
    invitation = ann.get_by_label("The invitation").input_value()
    inspect(ann, "waiting")
    bob = visit(invitation, beside=ann)
    bob.get_by_label("Your name").fill(NAMES[1].upper())
    button(bob, "Take a seat").click()
    expect(bob.get_by_role("alert")).to_contain_text("already")
    inspect(bob, "join")
    bob.get_by_label("Your name").fill(NAMES[2])
    bob.keyboard.press("Enter")

    expect(bob.locator(".decision")).to_be_visible()
    mover, asked = next_question(ann, bob)
    spectator = visit(ann.get_by_role("link", name="Spectators' page").get_attribute("href"))
    expect(spectator.get_by_role("heading", level=1)).to_have_text(f"{NAMES[1]}, {NAMES[2]}")
    spectator.evaluate("window.isTheSamePage = true")
    expect(spectator.locator(".decision")).to_have_count(0)
    while asked != "Buy it?":
        give_the_usual_answer(mover, asked)
        mover, asked = next_question(ann, bob)
    other = bob if mover is ann else ann
    expect(spectator.locator(".centre-awaited")).to_contain_text("to buy or decline")
    expect(other.locator(".answers button")).to_have_count(0)
    button(mover, "Send to auction").click()
    button(other, "Bid 50").click()
    expect(spectator.locator(".auction .leads b")).to_have_text("50")
    expect(mover.get_by_role("spinbutton")).to_have_value("51")
    inspect(mover, "auction")
    mover.get_by_role("spinbutton").focus()
    mover.keyboard.type("6")
    mover.set_viewport_size({"width": 844, "height": 390})
    expect(button(mover, "Pass")).to_be_in_viewport()
    expect(mover.get_by_role("spinbutton")).to_have_value("6")
    button(mover, "Pass").click()
    expect(spectator.locator(".story")).to_contain_text("won the auction at 50")
    expect(spectator.locator(".square .owner")).to_have_count(1)
    assert spectator.evaluate("window.isTheSamePage")

    button(mover, "To the start").click()
    expect(mover.locator(".decision h2")).to_have_text("It is your move")
    expect(mover.locator(".decision").get_by_role("timer")).to_be_visible()
    bob.goto("/")
    button(bob, "Forget my links").click()
    button(bob, "Forget them").click()
    expect(button(bob, "Forget my links")).to_have_count(0)
    bob.goto(invitation)
    bob.get_by_label("Your name").fill(NAMES[2])
    button(bob, "Take a seat").click()
    expect(bob.get_by_role("alert")).to_contain_text("takes no more players")


def test_a_player_builds_and_then_has_to_raise_money(visit, host):
    game = host.table(outside=2, bots=[], max_rounds=30, seed=SEED)
    ann, bob = (visit(personal_link(host, game.event_id, name)) for name in ("ann", "bob"))
    while (turn := next_question(ann, bob))[1][:5] != "Raise":
        page, asked = turn
        assert not asked.startswith("You won")
        build = page.locator(".own-deeds[open] [data-key^=build]")
        if build.count() and page is ann:
            build.first.press("Enter")
            question(ann)
            expect(ann.locator(".answers :focus")).to_have_count(0)
        else:
            give_the_usual_answer(page, asked)
    expect(ann.locator(".band .icon").first).to_be_visible()
    expect(turn[0].locator(".answers button")).to_have_count(0)
    inspect(turn[0], "debt")
    while question(turn[0]).startswith("Raise"):
        turn[0].locator("[data-key^=mortgage]").first.click()
    expect(bob.locator(".square.mortgaged").first).to_have_accessible_name(re.compile("owned by (ann|bob), mortgaged"))
    resign(turn[0])
    expect(ann.locator(".verdict")).to_contain_text("passes")
    kinds = {type(move) for seat in (0, 1) for move in moves_of(seat, host.audited(game.game_id))}
    assert {Build, Mortgage} <= kinds


def test_one_tab_plays_a_whole_tournament_at_the_usual_pace(visit, host):
    setup = {"bots": ["buyer"], "max_rounds": 1, "clock": PATIENT, "seed": "1"}
    event = host.call(CreateTournamentRequest(setup=setup, rounds=2, seats=2))
    page = visit(f"/join#token={host.token('ann')}", reduced_motion="no-preference")
    expect(page.get_by_text("You play as")).to_be_visible()
    page.goto(f"/join#code={event.code}")
    button(page, "Take a seat").click()
    expect(page.locator(".decision")).to_be_visible()
    the_end = page.locator("main", has_text="Round 2, table 1").locator(".notice.result")
    while not the_end.count():
        if not (asked := question(page)).startswith(("You won", "You came")):
            give_the_usual_answer(page, asked)
    expect(page.locator(".announcement")).to_contain_text(re.compile("Round 1: (ann, buyer|buyer, ann), in that order"))
    assert [lapses_in(host.audited(f"{event.tournament_id}-{round_}-1")) for round_ in (1, 2)] == [[], []]


def test_a_player_whose_clock_runs_out_is_told_and_comes_back(visit, host):
    game = host.table(outside=2, bots=[], max_rounds=900, clock=PATIENT | {"decision_ms": 400, "bank_ms": 0})
    host.direct(game.event_id, pause={})
    slow, ann = (visit(personal_link(host, game.event_id, name)) for name in ("slow", "ann"))
    for act in ({"resume": {}}, {"add_time": {"player": "ann", "span_ms": 600_000}}):
        host.direct(game.event_id, **act)
    while (asked := question(ann)) and not ann.locator(".player", has_text="slow").get_by_text("away").count():
        give_the_usual_answer(ann, asked)
    expect(slow.locator(".story")).to_contain_text("slow ran out of time")
    button(slow, "I am back").click()
    expect(ann.locator(".player", has_text="slow").get_by_text("away")).to_have_count(0)
    expect(ann.get_by_role("timer")).to_have_text(re.compile(r"^(9|10):\d\d$"))
