"""The audit, the books and the reports, on games of towers, sides and districts."""

import pytest

from rentier.audit.game import audit_entries
from rentier.domain.ledger import BANK, Ledger
from rentier.game.positions import Positions, position_message
from rentier.records.replay import Replay
from rentier.reports.explain.explainer import Explainer
from rentier.reports.explain.statement import draw_up
from rentier.reports.fairplay.throws import throws_of
from rentier.rules import Position, Thrown, load_edition
from rentier.rules.narrator import Narrator
from rentier.v1 import events_pb2 as pb
from rentier.v1 import position_pb2
from rentier.v1.game_pb2 import GameRecord
from tests.audit.test_variant_books import card, deed, draws, ends, event, gets, goes_out, pays, salary
from tests.support.games import fixture, records_of
from tests.support.size import sized
from tests.support.whole_games import NAMES, edition_called, log_of


def follow(name, seed):
    entries = log_of(name, seed)
    records = records_of(entries)
    ledger, replay, positions = Ledger(records[0].opening), Replay(records[0].opening), Positions()
    explainer, view = Explainer(replay.state), Position(replay.state)
    for record in records:
        ledger.post(record)
        assert all(explainer.of(record.seq, each).ruling for each in replay.apply(record)[1])
        assert ledger.discrepancy is None
        assert [(ledger.cash[x.seat], ledger.worth(x.seat)) for x in view.players] == [
            (x.cash, x.worth) for x in view.players
        ]
        assert +ledger.pieces_of(BANK) == {x.id: view.stock(x.id) for x in view.edition.pieces if view.stock(x.id)}
        # The pieces that are remembered from one move to the next are never stale.
        assert position_pb2.Position.FromString(positions.encoded(replay.state)) == position_message(replay.state)
    assert not any(record.lapses for record in records)
    assert (records[0].opening.rules_version, audit_entries(entries, "g").reason) == (3, None)
    assert sum(seat.count for seat in throws_of(entries))


@pytest.mark.parametrize("name", [*NAMES, "squares"])
def test_the_books_the_story_and_the_position_follow_the_rules(name):
    follow(name, 0)


@pytest.mark.long
@pytest.mark.parametrize("name", [*NAMES, "squares"])
def test_they_follow_many_games(name):
    for seed in range(1, sized(usual=5, full=200)):
        follow(name, seed)


def test_a_position_shows_towers_sides_and_districts():
    def at_the_end(name):
        replay = Replay((records := records_of(log_of(name, 1)))[0].opening)
        for record in records:
            replay.apply(record)
        return Position(replay.state), position_message(replay.state)

    view, sent = at_the_end("empire")
    towers = [[tile.piece or tile.square for tile in player.tower] for player in sent.players]
    assert towers == [list(player.tower) for player in view.players]
    assert max(sum(tile.slots for tile in player.tower) for player in sent.players) >= 16
    view, sent = at_the_end("rivals")
    assert [player.side for player in sent.players] == [1 + (player.side == "monopolist") for player in view.players]
    view, sent = at_the_end("city")
    assert (
        {x.square: tuple(x.pieces) for x in sent.districts}
        == {n: view.pieces(n) for n in range(40) if view.pieces(n)}
        != {}
    )
    assert list(sent.stock) == [view.stock(piece.id) for piece in view.edition.pieces]


def test_the_story_says_what_the_face_of_a_die_means():
    def told(name, dice, purpose):
        return Narrator(["ann", "bob"], load_edition(name)).tell(Thrown(0, dice, purpose))

    assert told("empire", (6, 1), "move") == "ann threw 6 and the swap face"
    assert told("empire", (6, 1), "duel") == "ann threw 6 and 1 in a duel"
    assert told("city", (6, 1), "move") == "ann threw 6 and 1"
    assert told("city", (4,), "unit") == "ann pressed the building unit, which showed a railroad"


def test_a_statement_counts_every_piece():
    accounts = draw_up(records_of(log_of("empire", 1)), "").accounts
    for piece in load_edition("empire").pieces:
        assert sum(account.pieces.get(piece.id, 0) for account in accounts) == piece.count


def piece(id_, giver=BANK, taker=0):
    return event("piece_moved", piece=id_, giver=giver, taker=taker)


def placed(id_, count=1, square=1, seat=0):
    return event("pieces_placed", seat=seat, square=square, piece=id_, count=count)


def buys(amount, reason, **square):
    return event("paid", payer=0, payee=BANK, amount=amount, reason=f"REASON_{reason}", **square)


def throws(purpose, *dice, seat=0):
    return event("thrown", seat=seat, dice=dice, purpose=f"PURPOSE_{purpose}")


def joins(side, seat=0):
    return event("side_chosen", seat=seat, side=f"SIDE_{side}")


def plays(id_, seat=0):
    return event("card_played", seat=seat, card=id_)


BROWNS = deed() + deed(square=3)
COMPLETES = event("group_completed", square=1)
DUEL = draws("chance:duel-200-a") + throws("DUEL", 1, 2) + throws("DUEL", 3, 2, seat=1)
STOPPED = plays("action:cancel-a", 1) + event("card_stopped", card="action:tallest")
BLOCK = buys(50, "BUILDING", square=1) + placed("residential")
MONOPOLIST, COMPETITOR = joins("MONOPOLIST"), joins("COMPETITOR")
APARTMENT = (
    MONOPOLIST + BROWNS + event("buildings_moved", square=1, hotels=1) + event("buildings_moved", square=1, hotels=-1)
)
SIDE_OUT = MONOPOLIST + joins("COMPETITOR", 1) + joins("COMPETITOR", 2) + goes_out(1500)
MORTGAGED = event("mortgaged", square=1)
# Each has an edition, events that the books take, and the same with one thing changed, which they refuse.
FORGERIES = {
    "a tile from another square": ("empire", buys(150, "TILE", square=12), piece("power"), piece("water")),
    "a cheap office": ("empire", [], buys(500, "TILE") + piece("office"), buys(150, "TILE") + piece("office")),
    "a free tile": ("empire", [], draws("chance:free-tile-12") + piece("power"), piece("power")),
    "two tiles for a card": ("empire", draws("chance:free-tile-12") + piece("power"), [], piece("power")),
    "a fifth tile": (
        "empire",
        (buys(150, "TILE", square=12) + piece("power")) * 4,
        [],
        draws("chance:free-tile-12") + piece("power"),
    ),
    "a rival's tile": ("empire", buys(500, "TILE") + piece("office"), piece("office", 0, 1), piece("office", 1, 0)),
    "an office for half a group": ("empire", deed(), deed(square=3) + COMPLETES + piece("office"), COMPLETES),
    "a group twice": ("empire", BROWNS + COMPLETES, [], COMPLETES),
    "a salary above the tower": ("empire", BROWNS, salary(100), salary(150)),
    "a passport's salary": ("passport", BROWNS, salary(200), salary(100)),
    "a duel's loser": ("empire", DUEL, gets(200, "CARD", seat=1), gets(200, "CARD")),
    "the tallest tower": ("empire", BROWNS + plays("action:tallest", 1), gets(100, "CARD", 1), gets(150, "CARD", 1)),
    "a cancelled card": ("empire", BROWNS + plays("action:tallest"), gets(100, "CARD"), STOPPED + gets(100, "CARD")),
    "an action card to a rival": (
        "empire",
        card("action:crash", BANK, 0),
        card("action:crash", 0, BANK),
        card("action:crash", 0, 1),
    ),
    "a cheap fare": ("passport", [], buys(100, "FARE", square=2), buys(50, "FARE", square=2)),
    "a supply square as a deed": ("empire", [], deed(), deed(square=12)),
    "leaving with a tile": (
        "empire",
        buys(500, "TILE") + piece("office"),
        piece("office", 0, BANK) + goes_out(500),
        goes_out(500),
    ),
    "a tower that is not full": (
        "empire",
        deed(),
        ends("MAX_ROUNDS", (0, 50), (1, 0), (2, 0)),
        ends("FULL_TOWER", (0, 50), (1, 0), (2, 0)),
    ),
    "a third monopolist": (
        "rivals",
        MONOPOLIST + joins("MONOPOLIST", 1),
        joins("COMPETITOR", 2),
        joins("MONOPOLIST", 2),
    ),
    "a change of sides": ("rivals", MONOPOLIST, [], COMPETITOR),
    "a grant": (
        "rivals",
        COMPETITOR + throws("FOUNDATION", 1),
        gets(25, "FOUNDATION", square=20),
        gets(50, "FOUNDATION", square=20),
    ),
    "a monopolist's grant": (
        "rivals",
        MONOPOLIST + throws("FOUNDATION", 1),
        buys(160, "FOUNDATION", square=20),
        gets(25, "FOUNDATION", square=20),
    ),
    "a lost gamble": (
        "rivals",
        draws("competitor:gamble-75"),
        throws("GAMBLE", 5, 5) + gets(75, "CARD"),
        throws("GAMBLE", 5, 4) + gets(75, "CARD"),
    ),
    "the other side's card": (
        "rivals",
        MONOPOLIST + draws("monopolist:side-collects-25"),
        gets(25, "CARD"),
        gets(25, "CARD", 1),
    ),
    "a monopolist's apartment": (
        "rivals",
        APARTMENT,
        gets(100, "BUILDING_SALE", square=1),
        gets(125, "BUILDING_SALE", square=1),
    ),
    "a worth by the other rule": (
        "rivals",
        SIDE_OUT,
        ends("SIDE_OUT", (1, 1500), (2, 1500), (0, 0)),
        ends("SIDE_OUT", (1, 150), (2, 150), (0, 0)),
    ),
    "a free block": ("city", deed(), BLOCK, placed("residential")),
    "a cheap factory": ("city", deed() + buys(50, "BUILDING", square=1), placed("residential"), placed("industrial")),
    "a ninth block": ("city", deed() + BLOCK * 7, BLOCK, BLOCK * 2),
    "no room for a hazard": ("city", deed() + BLOCK * 6, placed("dump", seat=1), placed("prison", seat=1)),
    "a third dump": ("city", placed("dump") + placed("dump", square=3), [], placed("dump", square=6)),
    "a loan on spoilt blocks": (
        "city",
        deed() + BLOCK + placed("dump") + MORTGAGED,
        gets(2, "MORTGAGE", square=1),
        gets(10, "MORTGAGE", square=1),
    ),
    "a skyscraper's loan": (
        "city",
        BROWNS + buys(200, "BUILDING", square=3) + placed("skyscraper", square=3) + MORTGAGED,
        gets(4, "MORTGAGE", square=1),
        gets(2, "MORTGAGE", square=1),
    ),
    "a stadium's salary": (
        "city",
        deed() + buys(200, "BUILDING", square=1) + placed("stadium"),
        salary(300),
        salary(200),
    ),
    "a cheap demolition": (
        "city",
        deed() + placed("prison"),
        buys(200, "DEMOLITION", square=1),
        buys(100, "DEMOLITION", square=1),
    ),
    "blocks to the bank": ("city", deed() + BLOCK, placed("residential", -1) + deed(0, BANK), deed(0, BANK)),
    "a rival's waiver": ("city", piece("waiver"), event("rent_waived", seat=0), event("rent_waived", seat=1)),
    "a second salary twice": (
        "squares",
        salary(200) + gets(70, "SALARY", square=20),
        gets(200, "SALARY", square=22),
        gets(70, "SALARY", square=20),
    ),
    "a salary on a street": (
        "squares",
        event("moved", square=21),
        gets(70, "SALARY", square=20),
        gets(200, "SALARY", square=21),
    ),
    "a side in classic": ("squares", [], [], MONOPOLIST),
    "a tile's price in classic": ("squares", [], pays(150, "TAX"), pays(150, "TILE")),
}


@pytest.mark.parametrize("case", FORGERIES)
def test_the_books_refuse_a_forgery(case):
    name, before, honest, forged = FORGERIES[case]

    def discrepancy(events):
        ledger = Ledger(fixture(("buyer",) * 3, edition=edition_called(name)).opening)
        ledger.post(GameRecord(events=[pb.Event(**each) for each in before + events]))
        return ledger.discrepancy

    assert discrepancy(honest) is None
    assert discrepancy(forged)
