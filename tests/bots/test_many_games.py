"""What only thousands of games can show. Each test prints its figures."""

import csv
from collections import Counter
from pathlib import Path

import pytest

from rentier.bots import Erratic
from rentier.rules import BANK, AuctionOpened, DebtSetOff, OfferAccepted, WentBankrupt, preset
from tests.bots.playing import assert_replays, play_game, total
from tests.support.size import sized

pytestmark = pytest.mark.long

# Truman Collins's long-run figures.
LANDING = Path(__file__).parent / "data" / "landing.csv"
RARE = (
    "house auctions",
    "hotel auctions",
    "accepted trades",
    "debts set off",
    "bankruptcies to a player",
    "bankruptcies to the bank",
    "resignations",
)


def kind_of(event):
    match event:
        case AuctionOpened():
            return f"{event.lot} auctions"
        case OfferAccepted():
            return "accepted trades"
        case DebtSetOff():
            return "debts set off"
        case WentBankrupt(resigned=True):
            return "resignations"
        case WentBankrupt():
            return "bankruptcies to the bank" if event.creditor == BANK else "bankruptcies to a player"
    return None


def test_random_games_break_no_invariant_and_replay():
    counts = Counter()
    for seed in range(sized(usual=210, full=2000)):
        # The lengths of these cycles share no factor, so every mixture comes up.
        rules = ("classic", "arena")[seed % 2]
        start_cash = (600, 1500, 6000)[seed % 3]
        players = (2, 3, 3, 4, 4, 6, 10)[seed % 7]
        options = preset(rules, start_cash=start_cash, max_rounds=160 // players)
        game = play_game([Erratic] * players, options, seed, watchful=True)
        assert game.lapses == []
        assert_replays(game)
        counts.update(filter(None, map(kind_of, game.events)))
        counts.update(games=1, commands=len(game.moves))
    print(*(f"{name}: {count}" for name, count in sorted(counts.items())), sep="\n")
    assert [name for name in RARE if not counts[name]] == []


def test_buyers_land_where_the_theory_says():
    landings = total(["buyer"] * 4, sized(usual=1200, full=3000)).landings
    rows = csv.DictReader(LANDING.read_text(encoding="utf-8").splitlines())
    gaps = [
        abs(100 * count / sum(landings) - float(row["leave_jail_at_once_pct"]))
        for count, row in zip(landings, rows, strict=True)
    ]
    print(f"{sum(landings)} throws; the widest gap is {max(gaps):.3f} points, on square {gaps.index(max(gaps))}")
    assert max(gaps) < 0.1


def test_trader_wins_most_games_against_three_buyers():
    games, wins = sized(usual=50, full=250), []
    for seat in range(4):
        bots = ["trader" if other == seat else "buyer" for other in range(4)]
        wins.append(total(bots, games, seed=seat).wins[seat])
    print(f"trader won {sum(wins)} of {4 * games} games; by seat, {wins}")
    assert sum(wins) > 4 * games / 2
