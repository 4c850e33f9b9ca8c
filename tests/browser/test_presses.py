"""The second half of a double click, tap or key press does not act on what has taken the first control's place."""

import re

import pytest
from playwright.sync_api import expect

from rentier.v1.archive_service_pb2 import ReadGameRequest
from rentier.v1.game_pb2 import GameRecord
from tests.browser.people import button, give_the_usual_answer, personal_link, question
from tests.client.hosts import moves_of
from tests.support.rulings import Cup

# The page's clock stands still between the two halves, so however slow this machine is, they are one double press.
_STOP_THE_CLOCK = "() => { const now = performance.now(); performance.now = () => now + (window.later ?? 0); }"


def point_in(control):
    control.scroll_into_view_if_needed()
    expect(control).to_be_enabled()
    box = control.bounding_box()
    return box["x"] + min(box["width"] / 2, 30), box["y"] + box["height"] * 0.8


def presser(page, control, how):
    """Gives what presses at the place where the control is now."""
    at = point_in(control)
    page.wait_for_timeout(600)
    page.evaluate(_STOP_THE_CLOCK)
    control.focus()
    return {
        "click": lambda: page.mouse.click(*at),
        "tap": lambda: page.touchscreen.tap(*at),
        "key": lambda: page.keyboard.press("Enter"),
    }[how]


def let_pass(page, span_ms):
    page.evaluate("span => { window.later = (window.later ?? 0) + span; }", span_ms)


def moves(host, game):
    records = [GameRecord.FromString(x) for x in host.call(ReadGameRequest(game_id=game.game_id)).entries]
    seat = [each.name for each in records[0].opening.seats].index("ann")
    return [type(move).__name__ for move in moves_of(seat, records)]


def at_a_throw(visit, host):
    """Ann's first throw takes her to a square that is for sale."""
    game = host.table(max_rounds=30, seed="1")
    page = visit(personal_link(host, game.event_id, "ann"), has_touch=True)
    while (asked := question(page)) != "Your throw":
        give_the_usual_answer(page, asked)
    return game, page


@pytest.mark.parametrize("how", ["click", "tap", "key"])
def test_a_double_press_on_throw_does_not_buy_and_a_deliberate_one_does(visit, host, how):
    game, page = at_a_throw(visit, host)
    press = presser(page, button(page, "Throw the dice"), how)
    press()
    expect(page.locator(".decision h2")).to_have_text("Buy it?")
    let_pass(page, 400)
    press()
    page.wait_for_timeout(700)
    assert moves(host, game) == ["Roll"]
    let_pass(page, 200)
    press()
    expect(page.locator(".story")).to_contain_text("went from the bank to ann")


def test_the_systems_own_double_click_counts_however_slow_it_is(visit, host):
    game, page = at_a_throw(visit, host)
    page.mouse.click(*point_in(button(page, "Throw the dice")))
    expect(page.locator(".decision h2")).to_have_text("Buy it?")
    page.wait_for_timeout(600)
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    page.wait_for_timeout(700)
    assert moves(host, game) == ["Roll"]


def test_a_player_who_moves_on_to_another_control_does_not_wait(visit, host):
    _, page = at_a_throw(visit, host)
    presser(page, button(page, "Throw the dice"), "key")()
    expect(page.locator(".decision h2")).to_have_text("Buy it?")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".decision h2")).to_have_text("Your bid")


def test_the_next_question_can_be_answered_before_the_last_outcome_has_come(visit, host):
    game, page = at_a_throw(visit, host)
    held = []
    page.route("**/api/call/Act", lambda route: route.fallback() if held else (held.append(route), route.fetch()))
    presser(page, button(page, "Throw the dice"), "key")()
    expect(page.locator(".decision h2")).to_have_text("Buy it?")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator(".decision h2")).to_have_text("Your bid")
    assert moves(host, game) == ["Roll", "Decline"]


def test_a_double_tap_on_mortgage_does_not_redeem(visit, host):
    game, page = at_a_throw(visit, host)
    while not page.locator(".own-deeds").count():
        give_the_usual_answer(page, question(page))
        question(page)
    page.locator(".own-deeds summary").click()
    tap = presser(page, page.locator("[data-key^=mortgage]"), "tap")
    tap()
    expect(page.locator("[data-key^=redeem]")).to_be_visible()
    let_pass(page, 300)
    tap()
    page.wait_for_timeout(700)
    assert moves(host, game) == ["Roll", "Buy", "Mortgage"]
    let_pass(page, 300)
    tap()
    expect(page.locator("[data-key^=mortgage]")).to_be_visible()


@pytest.mark.parametrize("how", ["click", "key"])
def test_a_directors_press_does_not_undo_a_pause_of_their_own_or_of_anothers(visit, host, how):
    with Cup(host, ["ann"]) as cup:
        director = visit(f"/join#token={cup.token}")
        director.goto(f"/direct/{cup.id}")
        press, toggle = presser(director, button(director, "Pause"), how), director.locator("[data-key=pause]")
        press()
        expect(toggle).to_have_text("Resume")
        let_pass(director, 400)
        press()
        let_pass(director, 5000)
        director.wait_for_timeout(700)
        assert cup.acts("resume") == []

        cup.act(resume={})
        expect(toggle).to_have_text(re.compile("Pause"))
        let_pass(director, 100)
        press()
        director.wait_for_timeout(700)
        assert len(cup.acts("pause")) == 1
