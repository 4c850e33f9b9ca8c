"""Hosted games of `random` bots under every edition, preset and mix of options."""

from collections import Counter
from dataclasses import asdict
from random import Random

import pytest

from rentier.audit.game import audit_entries
from rentier.game.live_game import LiveGame
from rentier.rules import HOST, Fine, SetupError, engine, load_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.conflicts import conflicts, open_options
from rentier.rules.edition_file import packaged_names
from rentier.rules.presets import PRESETS
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.events_pb2 import Ending
from tests.support.games import fixture, records_of
from tests.support.size import sized

GAMES = sized(usual=6, full=200)
# The other editions differ from one of these only in their words.
WITH_RULES_OF_THEIR_OWN = ("classic", "junior", "millionaire", "empire", "passport", "rivals", "city")
TABLES = [(edition, "arena") for edition in packaged_names() if edition not in WITH_RULES_OF_THEIR_OWN] + [
    (edition, rules)
    for edition in WITH_RULES_OF_THEIR_OWN
    for rules in PRESETS
    if not any(conflicts(load_edition(edition), preset(rules, load_edition(edition)), 4))
]
VALUES = (
    {
        "auction": ["sealed"],
        "off_turn": [False],
        "houses_per_hotel": [1, 2, 3],
        "dealt_deeds": [1, 2, 3],
        "bankruptcies_to_end": [1, 2],
        "minutes": [5, 90],
        "rent": ["claimed"],
        "builds_per_turn": [1, 3],
        "snake_eyes": [1, 500],
        "salary": [0, 3, 400],
        "jail_fine": [0, 300],
    }
    | {key: [True] for key, value in asdict(preset()).items() if value is False}
    | {"ending": ["last"]}
)


def ending_of(edition, rules, seed, **options):
    """A game checks the invariants after each `play`, and halts if one is broken."""
    luck, entries = Random(seed), []
    bots = ["random"] * (2 + seed % 3)
    table = fixture(bots, rules, seed, load_edition(edition), max_rounds=120 // len(bots), **options)
    game, now_ms = LiveGame(table, lambda _, entry: entries.append(entry)), 1000
    game.start(now_ms)
    while not game.over:
        now_ms += luck.randrange(30_000)
        fine = Fine(luck.randrange(len(bots)))
        if luck.random() < 0.005 and not engine.check(game._state, HOST, fine):
            game._enact_or_halt(now_ms, HOST, fine, (), b"")
        if bids := game.play(1, now_ms, lambda: True)[1]:
            game.settle(bids.number, AuctionResult(taken=bids.submissions), now_ms)
    records = records_of(entries)
    assert (game.halt_reason, audit_entries(entries, "g").reason) == ("", None), (seed, options)
    assert not any(record.lapses for record in records), (seed, options)
    return Ending.Name(records[-1].events[-1].game_ended.reason)


def mix_for(edition, seed):
    luck, may_change = Random(f"{edition}/{seed}"), open_options(load_edition(edition))
    while True:
        options = {
            key: luck.choice(values) for key, values in VALUES.items() if key in may_change and luck.random() < 0.3
        }
        try:
            new_state(list("abcd"), load_edition(edition), preset("classic", load_edition(edition), **options))
        except SetupError:
            continue
        return options


@pytest.mark.parametrize("edition", WITH_RULES_OF_THEIR_OWN)
def test_a_mix_of_options_ends_and_audits(edition):
    assert ending_of(edition, "classic", 1, **mix_for(edition, 1)) != "ENDING_UNSPECIFIED"


@pytest.mark.long
@pytest.mark.parametrize(("edition", "rules"), TABLES)
def test_games_of_an_edition_and_a_preset_end_and_audit(edition, rules):
    endings = Counter(ending_of(edition, rules, seed) for seed in range(GAMES))
    print(edition, rules, dict(endings))
    assert endings["ENDING_TIME_UP"] or not preset(rules).minutes or edition != "classic"


@pytest.mark.long
@pytest.mark.parametrize("edition", WITH_RULES_OF_THEIR_OWN)
def test_games_with_random_options_end_and_audit(edition):
    mixes = [mix_for(edition, seed) for seed in range(sized(usual=24, full=200))]
    endings = Counter(ending_of(edition, "classic", seed, **mix) for seed, mix in enumerate(mixes))
    print(edition, dict(endings))
    untried = set(VALUES).intersection(open_options(load_edition(edition))).difference(*mixes)
    assert untried == ({"speed_die", "snake_eyes"} if edition == "junior" else set())
