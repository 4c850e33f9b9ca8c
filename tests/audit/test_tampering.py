"""Changes by somebody who lacks the host's key."""

import io
from bisect import bisect_right
from itertools import accumulate

import pytest

from rentier.audit import audit_file
from rentier.audit.game import audit_entries
from rentier.records.logfile import MARK, pack, unpack
from tests.support.games import play

GAME = play(max_rounds=3)
FILE = pack(GAME)
ENDS = list(accumulate((4 + len(entry) for entry in GAME), initial=len(MARK)))[1:]


def audit(data):
    return audit_entries(unpack(io.BytesIO(data)), "file")


def test_the_untouched_file_passes(tmp_path):
    (tmp_path / "game.rlog").write_bytes(FILE)
    report = audit_file(tmp_path / "game.rlog")
    assert (report.ok, report.game_id, report.records) == (True, "g", len(GAME) - 1)


@pytest.mark.parametrize("bits", [0x01, 0x80, 0xFF])
def test_changing_any_byte_fails_at_the_record_that_holds_it(bits):
    for place in range(len(FILE)):
        report = audit(FILE[:place] + bytes([FILE[place] ^ bits]) + FILE[place + 1 :])
        assert (report.ok, report.seq) == (False, bisect_right(ENDS, place)), (place, report)


def test_cutting_the_file_anywhere_fails_at_the_first_record_that_is_not_whole():
    for length in range(len(FILE)):
        report = audit(FILE[:length])
        assert (report.ok, report.seq) == (False, bisect_right(ENDS, length)), (length, report)


def test_dropping_any_record_fails_there():
    for seq in range(len(GAME)):
        assert audit(pack(GAME[:seq] + GAME[seq + 1 :])).seq == seq


def test_swapping_any_two_records_fails_at_the_first():
    for first in range(len(GAME)):
        for second in range(first + 1, len(GAME)):
            entries = list(GAME)
            entries[first], entries[second] = entries[second], entries[first]
            assert audit(pack(entries)).seq == first


def test_repeating_any_record_fails_at_the_copy():
    for seq in range(len(GAME)):
        assert audit(pack(GAME[: seq + 1] + GAME[seq:])).seq == seq + 1


@pytest.mark.parametrize("tail", [b"\0", b"\n", b"\0\0\0\1x", FILE])
def test_nothing_may_follow_the_seal(tail):
    assert audit(FILE + tail).seq == len(GAME)


def test_a_record_of_another_game_is_noticed():
    other = play(max_rounds=3, seed=1)
    assert audit(pack([*GAME[:5], other[5], *GAME[6:]])).seq == 5


def test_a_file_whose_line_ends_were_converted_is_not_a_log():
    assert "does not start as a rentier log" in audit(FILE.replace(b"\r\n", b"\n")).reason
