"""Every page shows the result that counts, who ruled it and why."""

import re

from playwright.sync_api import expect

from tests.browser.people import MARKUP, answer, button, download, for_table, inspect, question, tab
from tests.support.command import rentier
from tests.support.rulings import BOTS, Cup


def proposed(director):
    """The open dialog's places, by name."""
    fields = director.get_by_role("dialog").locator("label:has(select)")
    expect(fields).to_have_count(4)
    pairs = (
        "all => all.map(x => [x.querySelector('bdi').textContent, x.querySelector('select').selectedOptions[0].text])"
    )
    return dict(fields.evaluate_all(pairs))


def place(director, **places):
    for name, label in places.items():
        director.get_by_role("dialog").get_by_label(name).select_option(label=label)


def test_a_second_correction_starts_from_the_first_and_every_page_follows(visit, host, tmp_path):
    with Cup(host, format="knockout") as cup:
        first, second, third, fourth = cup.ranking()
        director, game = visit(f"/join#token={cup.token}"), visit(f"/games/{cup.game}")
        expect(game.locator(".notice.result .headline")).to_have_text(re.compile(f"{first} wins$"))
        director.goto(f"/direct/{cup.id}#tab=rounds")
        for_table(director, "Correct").click()
        place(director, **{third: "Scores nothing", fourth: "Scores nothing"})
        answer(director, "Correct it", "They left.")
        for_table(director, "Correct").click()
        assert proposed(director) == {first: "1st", second: "2nd", third: "Scores nothing", fourth: "Scores nothing"}
        place(director, **{first: "2nd", second: "1st"})
        answer(director, "Correct it", MARKUP)
        assert cup.ranking() == [second, first]

        ruled = f"Corrected by director Dee: {MARKUP}."
        expect(game.locator(".notice.result .headline")).to_have_text(re.compile(f"{second} wins$"))
        expect(game.locator(".notice.result li", has_text="scores nothing")).to_have_count(2)
        expect(game.locator(".player", has_text=second).locator(".tag").first).to_have_text("1st")
        for part in (".notice.result", ".result-banner", ".story"):
            expect(game.locator(part)).to_contain_text(ruled)
        inspect(game, "corrected-game")
        for address, card in (
            ("#tab=rounds", ".table-card"),
            ("#tab=bracket", ".table-card"),
            ("/projector", ".wall-tables"),
        ):
            page = visit(f"/events/{cup.id}{address}", beside=game)
            expect(page.locator(card)).to_contain_text(ruled)
            expect(page.locator(f"{card} .won")).to_contain_text(second)
            inspect(page, f"corrected-{address.lstrip('#/')}")
            page.close()

        file = visit(download(game, "Download a replay", tmp_path).as_uri() + "#at=99999")
        expect(file.locator(".notice.result .headline")).to_have_text(re.compile(f"{second} wins$"))
        expect(file.locator(".result-banner")).to_contain_text(ruled)
        expect(file.locator(".result-banner")).to_contain_text("may have changed the result since")
        rentier(
            "export",
            cup.game,
            "--from",
            download(game, "Download the log", tmp_path),
            "--format",
            "html",
            "-o",
            lone := tmp_path / "lone.html",
        )
        file.goto(lone.as_uri() + "#at=99999")
        expect(file.locator(".notice.result .headline")).to_have_text(re.compile(f"{first} wins on the board$"))
        expect(file.locator(".result-banner")).to_contain_text("does not say whether a director")

        for_table(director, "Replay").click()
        answer(director, "Replay it", "Loaded dice.")
        expect(game.locator(".notice.result .headline")).to_have_text("This game does not count")
        expect(game.locator(".player .tag", has_text="1st")).to_have_count(0)
        expect(director.locator(".table-card")).to_contain_text("Replay ordered by director Dee: Loaded dice.")
        inspect(game, "replayed-game")
        game.get_by_role("link", name="See that game").click()
        expect(game.locator(".result-banner")).to_have_text(
            "This game is a replay ordered by director Dee: Loaded dice."
        )


def test_rule_proposes_the_same_places_on_both_tabs_and_the_seat_shows_what_was_ruled(visit, host):
    with Cup(host, ["ann", "bob"], rounds=2, max_rounds=60) as cup:
        ann, director = visit(f"/join#token={cup.tokens['ann']}"), visit(f"/join#token={cup.token}")
        cup.act(withdraw={"player": "bob"})
        question(ann)
        director.goto(f"/direct/{cup.id}")
        proposals = []
        for name in ("Tables in play", "Rounds"):
            tab(director, name)
            for_table(director, "Rule").click()
            proposals.append(proposed(director))
            button(director, "Back").click()
        worth = {
            card.locator("b").inner_text(): int(re.sub(r"\D", "", card.locator(".player-worth").inner_text()))
            for card in ann.locator(".player").all()
        }
        *best_first, last = proposals[0]
        assert (
            proposals[1]
            == proposals[0]
            == dict(zip([*best_first, "bob"], ["1st", "2nd", "3rd", "Scores nothing"], strict=True))
        )
        assert (last, best_first) == ("bob", sorted(best_first, key=worth.get, reverse=True))

        cup.act("The hall closes.", rule={"game_id": cup.game, "ranking": [BOTS[0], "ann"]})
        expect(ann.locator(".decision h2")).to_have_text("You came 2nd")
        expect(ann.locator(".notice.result")).to_contain_text("Ruled by director Dee: The hall closes.")
        inspect(ann, "ruled-seat")
        cup.act("Collusion.", correct={"game_id": cup.game})
        expect(ann.locator(".decision h2")).to_have_text("The game is void")
        for_table(director, "Correct").click()
        assert set(proposed(director).values()) == {"Scores nothing"}
        button(ann, "On to the next round").click()
        expect(ann.locator("section.panel")).to_contain_text("Corrected by director Dee: Collusion.")
        cup.act(advance={})
        expect(ann.locator(".notices", has_text="Round 1.")).to_contain_text("This game is void")
        cup.act("It was not.", correct={"game_id": cup.game, "ranking": ["ann"]})
        expect(ann.locator(".notices", has_text="Round 1.")).to_contain_text("1st ann")


def test_the_standings_name_a_player_whose_moves_were_played_by_default(visit, host):
    with Cup(host, ["ann"], max_rounds=2, decision_ms=200) as cup:
        visit(f"/join#token={cup.tokens['ann']}")
        cup.ranking()
        page = visit(f"/events/{cup.id}")
        expect(page.locator(".lapses li")).to_contain_text(["ann ran out of time"])
        inspect(page, "lapses")


def test_with_too_few_players_a_director_is_offered_an_early_end_and_no_next_round(visit, host):
    with Cup(host, rounds=2) as cup:
        cup.ranking()
        for name in BOTS[1:]:
            cup.act(withdraw={"player": name})
        director = visit(f"/join#token={cup.token}")
        director.goto(f"/direct/{cup.id}")
        button(director, "End early").click()
        expect(button(director, "Start round 2")).to_have_count(0)
        answer(director, "End it", "Everybody has left.")
        expect(director.locator(".title-row .pill")).to_have_text("Over")
