"""A note says what the log shows, and no more."""

import pytest

from rentier.audit.game import Requirements, audit_entries
from rentier.audit.notes import notes_on
from rentier.v1 import game_pb2 as g
from tests.support.forks import REQUEST, id_of
from tests.support.games import fixture, play, records_of, reseal
from tests.support.hosting import audit_streams
from tests.support.tournaments import host, play_out


def notes(records):
    return " ".join(notes_on(records, sealed=True, unsigned=False))


def test_with_no_nonce_at_all_none_is_claimed():
    bare = fixture(max_rounds=1)
    for seat in bare.opening.seats:
        seat.nonce = b""
    assert audit_entries(play_out(bare), "g").notes[-1].startswith("No outside player gave a nonce,")


def test_a_game_that_lacks_only_its_seal_is_not_called_unfinished():
    report = audit_entries(play(max_rounds=1)[:-1], "g", Requirements(partial=True))
    assert (report.finished, report.notes[0]) == (
        False,
        "The log lacks its seal, so nothing shows that the host wrote it.",
    )


def test_options_are_not_compared_with_a_preset_that_does_not_exist():
    records = records_of(play(max_rounds=1))
    records[0].opening.rules = "ours"
    assert "The options go by the name 'ours', which is no preset" in notes(records)


def test_a_result_whose_game_is_not_there_is_named_as_unchecked():
    own, first, *others = host(REQUEST)
    report = audit_streams([own[:-10], *others], partial=True)
    assert report.ok
    assert f"The results of games that are not here are unchecked: {id_of(first)}." in report.notes


def test_a_host_that_lets_bots_play_past_the_time_is_named():
    records = records_of(play(max_rounds=40, minutes=1))
    assert "time should have been called" not in notes(records)
    for record in records:
        record.time_ms += 1000 * min(record.seq, 100)
    report = audit_entries(reseal(records), "g")
    assert "Play went on for 40 s after time should have been called, by the log's own times." in report.notes


@pytest.mark.parametrize(("stood_s", "called", "late"), [(0, False, True), (600, False, False), (0, True, False)])
def test_with_a_clock_neither_a_standstill_nor_the_last_round_is_late(stood_s, called, late):
    records = records_of(play(max_rounds=2, minutes=1))
    records[0].opening.clock.decision_ms = 1000
    for record in records[5:]:
        record.time_ms += 630_000
    records[5].remarks.add(kind=g.REMARK_KIND_RESUMED, span_ms=1000 * stood_s)
    if called:
        records[5].command.time_up.SetInParent()
    assert ("Play went on for 570 s" in notes(records), "Play went on" in notes(records)) == (late, late)
