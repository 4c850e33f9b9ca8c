"""Readers take a long run of one game's records in bulk, and must find all that they would find one at a time."""

from functools import cache
from unittest.mock import Mock

import pytest

from rentier.bank.account import GameAccount
from rentier.bank.handler import BankHandler
from rentier.platform.log import GAMES, EntryBatch, Partition
from rentier.platform.log.tail import numbered
from rentier.platform.runtime.game_runs import skimmed
from rentier.rules import load_edition
from rentier.rules.edition_file import packaged_names
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import CAUSE_NO_SHOW, GameRecord
from tests.support.games import find, play, records_of, reseal

HERE, MIDDLE = Partition(GAMES, 0), 20


@cache
def played(edition="classic"):
    return play(("buyer", "buyer", "cautious"), edition=load_edition(edition), max_rounds=8)


def run_of(values):
    return numbered(0, ["g"] * len(values), values)


def certificate_of(values, at_once):
    lease, run = Mock(), run_of(values)
    handler = BankHandler(lease, lambda: 1, {})
    for start in range(0, len(run), at_once):
        handler.react(EntryBatch(HERE, start, start + at_once, run[start : start + at_once]))
    return Certificate.FromString(lease.add.call_args.args[1])


@pytest.mark.parametrize("edition", packaged_names())
def test_a_game_gets_the_same_certificate_in_bulk(edition):
    values = played(edition)
    assert certificate_of(values, 1) == certificate_of(values, 30) == certificate_of(values, len(values))
    assert len(certificate_of(values, 1).ranking) == 3


def test_an_honest_games_moves_are_entered_in_bulk():
    first, *moves = played()[:-2]
    account = GameAccount(GameRecord.FromString(first))
    account.enter(GameRecord.FromString(first), first)
    assert account.enter_moves(moves)
    assert len(skimmed(run_of(played()))) == 3


def with_record(change):
    records = records_of(played())
    change(records)
    return reseal(records)


def with_bytes(change):
    values = list(played())
    values[MIDDLE] = change(values[MIDDLE])
    return values


def overpay(records):
    find(records, "paid")[1].amount += 10_000


def part_a_salary_from_its_move(records):
    record, _ = find(records, "paid", lambda paid: paid.payer == -1 and paid.amount == 200)
    place = next(number for number, event in enumerate(record.events) if event.paid.payer == -1)
    records.insert(record.seq + 1, GameRecord(game_id="g", events=record.events[place:]))
    del record.events[place:]


@pytest.mark.parametrize(
    ("make", "why"),
    [
        (lambda: with_record(overpay), "do not balance"),
        (lambda: with_record(part_a_salary_from_its_move), "has the bank pay 200"),
        (lambda: with_record(lambda records: records[MIDDLE].events.add()), f"record {MIDDLE}: an event is of an unk"),
        (lambda: with_bytes(lambda value: value + GameRecord(time_ms=5).SerializeToString()), "the hash"),
        (lambda: with_bytes(lambda value: value[:-1]), "cannot be read"),
        (lambda: with_bytes(lambda value: GameRecord(game_id="h").SerializeToString()), "cannot be read"),
    ],
)
def test_a_fault_among_the_moves_is_refused_in_the_same_words(make, why):
    values = make()
    assert why in certificate_of(values, 1).refusal
    assert certificate_of(values, len(values)) == certificate_of(values, 1)


def test_a_lapse_among_the_moves_is_not_skimmed_over():
    values = with_record(lambda records: records[MIDDLE].lapses.add(seat=1, cause=CAUSE_NO_SHOW))
    assert skimmed(run_of(values)) == run_of(values)
    assert certificate_of(values, len(values)).absent == ["p1"]
