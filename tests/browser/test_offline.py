"""An act counts once, and only while it is wanted. What a player has typed or been given outlasts the page."""

import pytest
from playwright.sync_api import expect

from rentier.audit import audit_file
from tests.browser.people import button, download, for_table, give_the_usual_answer, personal_link, question
from tests.support.rulings import Cup

# The longest pause between a page's tries is three seconds.
_PAST_ANY_RETRY_MS = 3500


@pytest.fixture
def cup(host):
    with Cup(host, ["ann"], max_rounds=60) as cup:
        yield cup


@pytest.fixture
def director(visit, cup):
    director = visit(f"/join#token={cup.token}")
    director.goto(f"/direct/{cup.id}")
    expect(for_table(director, "Add time")).to_be_visible()
    return director


def add_time(director, minutes=5):
    for_table(director, "Add time").click()
    director.get_by_label("Minutes for each player").fill(str(minutes))
    button(director, "Add it").click()


def go_back(page):
    expect(page.locator(".outage")).to_be_visible()
    button(page, "Back").click()
    expect(page.locator(".toast")).to_contain_text("this is not tried again")


def minutes_added(cup):
    return [act.add_time.span_ms // 60_000 for act in cup.acts("add_time")]


def lose_the_answers(page):
    page.route("**/api/call/Direct", lambda route: (route.fetch(), route.abort()))


def test_time_that_is_added_offline_and_then_again_counts_once(director, cup):
    director.context.set_offline(True)
    add_time(director)
    go_back(director)
    add_time(director, 7)
    director.context.set_offline(False)
    expect(director.get_by_role("dialog")).to_have_count(0)
    director.wait_for_timeout(_PAST_ANY_RETRY_MS)
    assert minutes_added(cup) == [7]


def test_an_act_whose_answer_was_lost_is_not_done_twice_even_after_a_reload(director, cup):
    lose_the_answers(director)
    add_time(director)
    go_back(director)
    director.unroute_all(behavior="wait")
    director.reload()
    add_time(director)
    expect(director.locator(".toast")).to_contain_text("It was not done twice.")
    assert minutes_added(cup) == [5]

    lose_the_answers(director)
    add_time(director, 6)
    go_back(director)
    director.unroute_all(behavior="wait")
    add_time(director, 8)
    expect(director.get_by_role("alert")).to_contain_text("you gave every player 360 s more")
    assert minutes_added(cup) == [5, 6]
    button(director, "Add it").click()
    expect(director.get_by_role("dialog")).to_have_count(0)
    assert minutes_added(cup) == [5, 6, 8]


def test_of_two_presses_of_a_button_offline_only_one_is_still_tried(director, cup):
    director.context.set_offline(True)
    for _ in range(2):
        button(director, "Pause").click()
    expect(director.locator(".outage")).to_be_visible()
    answered = []
    director.on("response", lambda response: answered.append(response.url))
    director.context.set_offline(False)
    expect(button(director, "Resume")).to_be_visible()
    director.wait_for_timeout(_PAST_ANY_RETRY_MS)
    assert sum(url.endswith("/Direct") for url in answered) == 1


def test_a_player_who_goes_back_offline_does_not_resign_later(visit, host):
    page = visit(personal_link(host, host.table(max_rounds=30).event_id, "ann"))
    asked = question(page)
    page.route("**/api/call/Act", lambda route: route.abort())
    button(page, "Resign").click()
    page.get_by_role("dialog").get_by_role("button", name="Resign").click()
    go_back(page)
    page.unroute_all(behavior="wait")
    page.wait_for_timeout(_PAST_ANY_RETRY_MS)
    assert question(page) == asked
    expect(button(page, "Resign")).to_be_visible()


def test_a_bid_and_an_offer_that_were_not_sent_come_back_after_a_reload(visit, host):
    page = visit(personal_link(host, host.table(max_rounds=30).event_id, "ann"))
    while (asked := question(page)) != "Buy it?":
        give_the_usual_answer(page, asked)
    button(page, "Send to auction").click()
    page.get_by_role("spinbutton").fill("777")
    page.reload()
    expect(page.get_by_role("spinbutton")).to_have_value("777")
    button(page, "Bid").click()
    button(page, "Offer a trade").click()
    deed, cash = (
        page.get_by_role("group", name="buyer gives").get_by_role("checkbox").first,
        page.get_by_role("spinbutton").last,
    )
    deed.check()
    cash.fill("42")
    page.reload()
    expect(deed).to_be_checked()
    expect(cash).to_have_value("42")
    expect(button(page, "Send the offer")).to_be_enabled()
    button(page, "Back").click()
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    question(page)
    expect(page.locator("dialog")).to_have_count(0)


def test_the_receipts_of_a_first_game_outlast_nine_more_and_go_with_the_links(visit, host, tmp_path):
    games, page = [host.table(max_rounds=30) for _ in range(10)], None
    for game in games:
        earlier, page = page, visit(personal_link(host, game.event_id, "ann"), beside=page)
        with page.expect_response("**/api/call/Act"):
            give_the_usual_answer(page, question(page))
        question(page)
        if earlier:
            earlier.close()
    host.direct(games[0].event_id, why="time", cancel={})
    page.goto(f"/games/{games[0].game_id}")
    expect(page.locator(".verdict")).to_be_visible()
    log, receipts = (download(page, name, tmp_path) for name in ("Download the log", "Download my receipts"))
    assert audit_file(log, receipts=receipts).receipts == 1
    page.goto("/")
    button(page, "Forget my links").click()
    button(page, "Forget them").click()
    expect(button(page, "Forget my links")).to_have_count(0)
    page.goto(f"/games/{games[0].game_id}")
    expect(page.locator(".verdict")).to_be_visible()
    expect(button(page, "Download my receipts")).to_have_count(0)
