import pytest

from rentier.audit.game import audit_entries
from tests.support.games import records_of, reseal
from tests.support.resigning import ENDINGS, play_with_a_late_resignation


def went_out(entries):
    events = [event for record in records_of(entries) for event in record.events]
    return [event.went_bankrupt.seat for event in events if event.HasField("went_bankrupt")]


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_noted_resignation_counts_and_a_log_of_revision_0_still_audits(ending):
    (old, seat), (new, _) = (play_with_a_late_resignation(ending, revision) for revision in (0, 1))
    assert (seat in went_out(old), seat in went_out(new)) == (False, True)
    assert records_of(new)[-1].events[-1].game_ended.ranking[0] != seat
    assert [audit_entries(entries, "g").reason for entries in (old, new)] == [None, None]

    for claimed, fault in ((1, "the rules give"), (2, "need a newer rentier")):
        records = records_of(old)
        records[0].opening.rules_revision = claimed
        assert fault in audit_entries(reseal(records), "g").reason
