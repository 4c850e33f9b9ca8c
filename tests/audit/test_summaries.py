"""What `audit` and `export` say about the logs that they read."""

import re
from dataclasses import replace

import pytest

from rentier.cli.auditing import audit, export
from rentier.cli.directing.access import DirectorAccess
from tests.audit.test_unsigned_ends import GAMES, OWN, called_off, halted
from tests.support.forks import id_of, saved
from tests.support.games import fixture
from tests.support.tournaments import play_out


@pytest.fixture
def audited(tmp_path, capsys):
    def run(*logs):
        files = [str(saved(tmp_path / f"{number}.rlog", log)) for number, log in enumerate(logs)]
        audit.run(files, audit.AuditOptions(False, [], False, [], 1), DirectorAccess())
        return capsys.readouterr().out

    return run


def test_a_tournament_with_an_unsigned_end_is_not_called_sealed_and_its_games_count_as_they_do_alone(audited):
    games = GAMES[0], halted(GAMES[1][:9])
    whole = audited([called_off(), *games])
    assert "Sealed by" not in whole
    assert "1 of the 3 logs passed with a seal, by the host key" in whole
    assert "1 of 2 games passed" in whole
    assert "1 of 2 games passed" in audited(*games)
    assert "Sealed by the host key" in audited([OWN, *GAMES])


def test_a_note_names_a_game_once_though_two_files_hold_it(audited):
    unseeded = play_out(replace(fixture(max_rounds=2), game_id="other"))
    assert f"In 1 game ({id_of(GAMES[0])}): The dice come from a seed" in audited(GAMES[0], GAMES[0], unseeded)


def test_an_export_counts_the_records_that_an_audit_does(audited, tmp_path, capsys):
    [records] = re.findall(r"hold in (\d+ records)", audited(GAMES[0]))
    export.run(id_of(GAMES[0]), str(tmp_path / "0.rlog"), tmp_path / "copy.rlog", "", DirectorAccess())
    assert f"Wrote {records} to" in capsys.readouterr().err
