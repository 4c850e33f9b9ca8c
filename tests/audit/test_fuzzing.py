"""Whatever a file holds, its reader gives a result or one clear refusal. Any other exception fails these."""

import io
from contextlib import suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from google.protobuf.descriptor import FieldDescriptor

from rentier.audit.game import Requirements, audit_entries
from rentier.audit.ladder import LadderAudit
from rentier.cli.auditing import show, statement
from rentier.cli.auditing.audit_output import AuditOutput
from rentier.cli.directing.access import DirectorAccess
from rentier.errors import DamagedLogError
from rentier.records import logfile
from rentier.records.chain import Fault
from rentier.records.event_rows import rows_of
from rentier.records.json_lines import json_lines
from rentier.records.logfile import LogFile, pack, pack_tournament, unpack
from rentier.records.replay import read_records
from rentier.reports.explain.feed import lines_of
from rentier.reports.explain.moment import moment_of
from rentier.reports.story.journal import journal_of
from rentier.v1.act_pb2 import Act
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.audit.vectors import FOLDER
from tests.support.fuzzing import garbled, seeds
from tests.support.games import KEY, records_of, reseal
from tests.support.hosting import application, audit_streams
from tests.support.tournaments import host

_NUMBERS = (
    0,
    1,
    -1,
    -2,
    2,
    3,
    7,
    39,
    40,
    100,
    1000,
    10**6,
    10**12,
    2**31 - 1,
    -(2**31),
    2**32 - 1,
    2**63 - 1,
    -(2**63),
)
_TEXTS = ("", " ", "p1", "p2", "swiss", "single", "duplicate", "knockout", "league", "chance", "\0", "{}", "é" * 300)


def directed(aggregate):
    state = aggregate.state
    if len(state.acts) < 6 and (game_id := next(iter(state.in_play), None)):
        acts = [
            {"schedule": {"round": 3, "time_ms": 2 * 10**12}},
            {"schedule": {"round": 3}},
            {"replay": {"game_id": game_id}},
            {"enter": {"signups": [{"name": "late", "bot": "buyer", "house": True}]}},
            {"rule": {"game_id": game_id}},
            {"withdraw": {"player": "p1"}},
        ]
        for act in [acts[len(state.acts)]] if state.acts else acts[:3]:
            aggregate.direct(Act(why="so", **act), {})


GAMES = [list(unpack(io.BytesIO((FOLDER / f"{name}.rlog").read_bytes()))) for name in ("short", "timed", "long")]
GAMES[2] = [*GAMES[2][:150], *GAMES[2][-2:]]
OWN, *ITS_GAMES = host(application(9, rounds=3, max_rounds=1), between=directed)


def twist(message, luck):
    """Gives some field, at any depth, another value that its type allows."""
    present = [field for field, _ in message.ListFields()]
    field = luck.choice(present if present and luck.random() < 0.8 else message.DESCRIPTOR.fields or [None])
    if field is None:
        return
    value = getattr(message, field.name)
    if luck.random() < 0.1:
        message.ClearField(field.name)
    elif field.message_type and field.is_repeated:
        if value and luck.random() < 0.2:
            value.insert(luck.randrange(len(value)), value[-1]) if luck.random() < 0.5 else value.pop()
        else:
            twist(luck.choice(value) if value else value.add(), luck)
    elif field.message_type:
        value.SetInParent()
        twist(value, luck)
    else:
        choices = {
            FieldDescriptor.TYPE_STRING: _TEXTS,
            FieldDescriptor.TYPE_BYTES: (b"", b"x", bytes(32)),
            FieldDescriptor.TYPE_BOOL: (False, True),
            FieldDescriptor.TYPE_DOUBLE: (0.0, -1.0, 1e308, 1e-308, float("inf"), float("nan")),
        }.get(field.type, _NUMBERS)
        with suppress(ValueError):  # out of the type's range
            if field.is_repeated:
                value[luck.randrange(len(value) + 1) :] = [luck.choice(choices)]
            else:
                setattr(message, field.name, luck.choice(choices))


def forged(records, luck, key=KEY):
    """With a valid chain and seal, or the reader would not get as far as the change."""
    for _ in range(luck.randint(1, 3)):
        place = luck.choice([0, -1, *(luck.randrange(len(records)) for _ in range(3))])
        if luck.random() < 0.1:
            records.insert(luck.randrange(len(records)), records.pop(place))
        else:
            twist(records[place], luck)
    return reseal(records, key)


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds())
def test_a_ladder_with_any_fields(seed, ladder):
    luck, (own, *matches), passed = Random(seed), ladder.finished, 0
    for _ in range(25):
        entries = forged(list(map(LadderRecord.FromString, own[:-1])), luck, ladder.key)
        assert_clear(report := LadderAudit("l", Requirements()).run(iter([entries, *matches]), jobs=1))
        passed += report.ok
    assert passed < 25


def assert_clear(report):
    assert (report.seq is None) == (report.reason is None)
    assert report.reason is None or (report.seq >= 0 and report.reason.strip())


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds())
def test_a_game_with_any_fields(seed, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    luck = Random(seed)
    for _ in range(100):
        entries = forged(records_of(luck.choice(GAMES)), luck)
        assert_clear(audit_entries(entries, "g"))
        assert_clear(audit_entries(entries[:-2], "g", Requirements(partial=True)))
        with suppress(Fault):
            records = read_records(entries)[0]
            list(rows_of(records)), json_lines(entries), list(journal_of(records))
            list(lines_of(records))
        with suppress(Fault):
            records = read_records(entries)[0]
            moment_of(records, luck.choice([len(records) - 1, luck.randrange(len(records))]))
        Path("g.rlog").write_bytes(pack(entries))
        for command in (partial(statement.run, "g.rlog", ""), partial(show.run, "g.rlog", None)):
            with suppress(DamagedLogError):
                command(DirectorAccess(as_json=True))


@pytest.mark.long
@pytest.mark.parametrize("seed", seeds())
def test_a_tournament_with_any_fields(seed, capsys):
    luck = Random(seed)
    for _ in range(150):
        own = forged(list(map(TournamentRecord.FromString, OWN[:-1])), luck)
        findings = AuditOutput(set())
        findings.tournaments["t"] = audit_streams([own[: luck.choice([None, -9])], *ITS_GAMES[:2]], partial=True)
        assert_clear(findings.tournaments["t"])
        findings.say(as_json=False, key_given=False)
        assert capsys.readouterr().out.startswith(("ok", "FAIL"))


@pytest.mark.parametrize("seed", seeds())
def test_no_change_to_a_files_bytes_passes(seed):
    luck, game = Random(seed), pack(GAMES[0])
    tournament = b"".join(pack_tournament(host(application(2, rounds=1, max_rounds=1))))
    for _ in range(150):
        if (changed := garbled(game, luck)) != game:
            assert not audit_entries(unpack(io.BytesIO(changed)), "g").ok
        changed = garbled(tournament, luck)
        if (log := LogFile(io.BytesIO(changed))).holds_a_tournament and changed.rstrip(b"\0") != tournament.rstrip(
            b"\0"
        ):
            assert not audit_streams(log.streams()).ok


class Endless(io.RawIOBase):
    def __init__(self, mark, size):
        self.pending, self.entry, self.given = mark, size.to_bytes(4) + bytes(min(size, 2**20)), 0

    def read(self, size):
        self.pending += self.entry if len(self.pending) < size else b""
        piece, self.pending, self.given = self.pending[:size], self.pending[size:], self.given + size
        return piece


@pytest.mark.parametrize(
    ("size", "limit"), [(2**20 + 1, "1 to 1048576 bytes"), (2**20, "limit of 256 MiB"), (1, "limit of 1,000 entries")]
)
def test_a_file_with_no_end_is_refused_at_a_stated_limit(size, limit, monkeypatch):
    monkeypatch.setattr(logfile, "MOST_ENTRIES", 1000)
    with pytest.raises(Fault, match=limit):
        for _ in unpack(file := Endless(logfile.MARK, size)):
            pass
    assert file.given < 258 << 20
