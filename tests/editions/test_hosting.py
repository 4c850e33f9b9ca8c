"""Editions and options in what a server is asked for."""

from pathlib import Path

import pytest

from rentier.bots import Buyer
from rentier.cli.hosting.options import RunOptions
from rentier.cli.hosting.request import request_for
from rentier.domain.editions.finding import read_edition_text
from rentier.domain.pairing.competition import Competition
from rentier.domain.tournament import plan_of
from rentier.errors import InputError
from rentier.gateway.setup import terms_of
from rentier.records.codec import read_edition
from rentier.tournament.creation import new_with_field
from rentier.v1.lobby_pb2 import Setup
from tests.client.hosts import host_on_a_thread
from tests.editions.samples import BAD, CLUB, saved
from tests.pairing.playing import by_luck, placed, play
from tests.support.gateway import failure_of, serving

BEGUN = 'name = "x"\nextends = "classic"\n'


def accepted(entrants=8, format_="swiss", rules="arena", **more):
    request = request_for(RunOptions(Path(), format_, rules=rules, seed=1, **more), [], {}, {})
    for number in range(entrants):
        request.entrants.add(name=f"player {number}")
    return new_with_field(request)


@pytest.mark.parametrize("format_", ["swiss", "knockout", "league", "duplicate", "championship"])
@pytest.mark.parametrize("most", [2, 3, 4])
def test_no_table_is_larger_than_the_edition_seats(format_, most):
    edition = saved(f'name = "x"\nextends = "junior"\nmax_players = {most}')
    for entrants in (2, 3, 4, 5, 7) if format_ == "league" else (2, 3, 4, 5, 7, 9, 17, 21):
        competition = Competition(plan_of(accepted(entrants, format_, edition=edition).terms))
        for lot in range(entrants):
            competition.enter(lot)
        expected, rounds = competition.expected_rounds, play(competition, by_luck(1))
        assert (len(rounds), placed(rounds[0])) == (expected, list(range(entrants)))
        assert {len(table) for each in rounds for table in each.tables} <= set(range(2, most + 1))


def test_a_classic_tournament_keeps_its_id_and_its_table_of_five():
    application = accepted(9)
    assert application.tournament_id == accepted(9, edition="Classic").tournament_id == "ttzshnw5"
    competition = Competition(plan_of(application.terms))
    for lot in range(9):
        competition.enter(lot)
    assert [len(table) for table in competition.pair().tables] == [4, 5]


def test_another_edition_or_option_is_another_tournament():
    first = accepted(edition=saved(CLUB)).tournament_id
    assert accepted(edition=saved(CLUB + "# moved", "moved.toml")).tournament_id == first
    others = [accepted(edition="club.toml", settings=["salary=1"]), accepted(edition=saved(CLUB.replace("75", "76")))]
    assert len({first, *(each.tournament_id for each in others)}) == 3


@pytest.mark.parametrize(
    ("call", "why"),
    [
        ({"settings": ["dealt_deeds=6", "start_cash=9000"]}, "5 players need 30 deeds.*left over makes a table of 5"),
        ({"edition": "junior", "settings": ["start_cash=3"]}, "start_cash .* leaves 4 players with less than nothing"),
        ({"edition": "millionaire", "settings": ["start_cash=1000"]}, "start with 1000, and 1000 wins"),
        ({"edition": "junior", "rules": "championship"}, "speed_die .* needs two dice"),
        ({"edition": "junior", "table_size": 5}, "seats at most 4, not 5"),
        ({"edition": "club.toml"}, "table of 2, and x has min_players = 3"),
        ({"settings": ["max_rounds=1001"]}, "at most 1,000 rounds"),
        ({"settings": ["doubel_go"]}, "did you mean double_go"),
        ({"rules": "Short"}, "no rules called 'Short'; did you mean short"),
        ({"rules": "Junior"}, "no rules called 'Junior'; junior is an edition"),
    ],
)
def test_what_some_table_could_not_play_is_refused_at_once(call, why):
    saved(BEGUN + "min_players = 3")
    with pytest.raises(InputError, match=why):
        accepted(**call)


def test_an_option_replaces_the_editions_which_replaces_the_presets():
    text = BEGUN + "[options]\ndealt_deeds = 1\nhouses_per_hotel = 2"
    setup = Setup(rules="short", edition_toml=text, options=["dealt_deeds=3", "max_rounds=none"])
    options = terms_of(setup, "swiss", 0).options
    assert (options.bankruptcies_to_end, options.houses_per_hotel, options.dealt_deeds) == (2, 2, 3)
    assert options.max_rounds == 1000


def test_a_cap_on_rounds_may_be_given_twice_only_if_both_agree():
    assert terms_of(Setup(max_rounds=5, options=["max_rounds=5"]), "swiss", 0).options.max_rounds == 5
    for other in ("7", "none"):
        with pytest.raises(InputError, match=f"given twice: as 5, and as the option max_rounds={other}"):
            terms_of(Setup(max_rounds=5, options=[f"max-rounds={other}"]), "swiss", 0)


async def test_a_server_refuses_what_it_should_not_host(tmp_path):
    async with serving(tmp_path / "data") as server:
        ann, file = await server.caller("player", "ann"), str(tmp_path / saved(CLUB))
        for setup, reason, why in [
            *(({"edition_toml": text}, "INVALID_REQUEST", why) for text, why in BAD.values()),
            ({"edition": file}, "INVALID_REQUEST", "There is no edition"),
            ({"edition_toml": f'name = "x"\nextends = "{file}"'}, "INVALID_REQUEST", "there is no edition"),
            ({"edition": "junior", "edition_toml": CLUB}, "INVALID_REQUEST", "not both"),
            ({"edition": "Junior", "bots": ["buyer"] * 4}, "INVALID_REQUEST", "2 to 4 seats, not 5"),
            ({"edition": "junior", "options": ["speed_die"]}, "INVALID_REQUEST", "needs two dice"),
            ({"options": ["max_rounds=1001"]}, "ROUND_LIMIT", "1,000 rounds"),
            ({"edition_toml": BEGUN + "[options]\nmax_rounds = 1001"}, "ROUND_LIMIT", "1,000 rounds"),
            ({"options": ["double_go"] * 101}, "OPTION_LIMIT", "100 options"),
            ({"edition_toml": "#" * 250_000}, "EDITION_LIMIT", "200 KB"),
        ]:
            call = ann.create_game(setup=setup)
            assert ((await failure_of(call))[1], why in await call.details()) == (reason, True), setup
        reasons = [(await failure_of(ann.create_game(setup={"edition_toml": "#" * 200_000})))[1] for _ in range(10)]
        assert "RATE_LIMIT" in reasons


@pytest.mark.long
def test_the_client_sends_a_file_with_all_that_it_extends(tmp_path):
    saved(CLUB)
    with host_on_a_thread(tmp_path / "data") as host:
        client, cup = host.player(), saved('name = "club"\nextends = "club.toml"', "cup.toml")
        game = client.create_game(["buyer"], clock="days", max_rounds=2, edition=cup, options={"snake_eyes": 7}).id
        client.play(Buyer, game)
        opening = host.audited(game)[0].opening
    assert read_edition(opening.edition) == read_edition_text(CLUB)
    assert (opening.options.snake_eyes, opening.options.double_go) == (7, True)
