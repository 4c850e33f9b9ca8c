"""After a restore, nothing that the lost history showed or published gives a throw."""

import asyncio

import pytest

from rentier.records.restores import renewal_in
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.backup.new_dice import forgeries, played_twice, records
from tests.support.hosting import audit_streams


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return asyncio.run(played_twice(tmp_path_factory.mktemp("restored") / "data"))


def throws(game, seat):
    thrown = (event.thrown for record in game for event in record.events if event.HasField("thrown"))
    return [tuple(each.dice) for each in thrown if each.seat == seat]


def secrets(closing):
    return [closing.dice_secret, *closing.renewed_secrets]


def test_a_game_in_play_and_every_later_game_get_secrets_that_were_never_published(played):
    (own, first, second), (lost_own, *lost_games) = played.restored, played.lost
    published = secrets(records(lost_own, TournamentRecord)[-1].closing)
    published += [secret for game in lost_games for secret in secrets(records(game)[-1].closing)]
    assert secrets(records(own, TournamentRecord)[-1].closing)[-1] not in published
    assert [secret in published for secret in secrets(records(first)[-1].closing)] == [True, False]
    assert [secret in published for secret in secrets(records(second)[-1].closing)] == [False]

    [at] = [record.seq for record in records(first) if renewal_in(record)]
    assert first[:at] == lost_games[0][:at]
    now, then = ([throws(records(game)[at:], seat)[:4] for seat in range(4)] for game in (first, lost_games[0]))
    assert now != then


def test_the_audit_passes_it_and_says_that_the_host_chose_new_dice(played):
    report = audit_streams(played.restored)
    assert report.ok, report
    assert sum(note.endswith("The host chose a new secret for the dice from then on.") for note in report.notes) == 2
    assert any(note.endswith("the host chose a new dice secret.") for note in report.games[0].notes)


def test_the_audit_holds_the_host_to_the_new_secrets(played):
    for name, (streams, words) in forgeries(played).items():
        report = audit_streams(streams)
        assert words in " ".join(each.reason or "" for each in (report, *report.games)), name
