"""A cheating host has the key, so each of these ladders has valid chains and seals throughout."""

import io
from hashlib import sha256

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.audit.game import Requirements
from rentier.audit.ladder import LadderAudit, matches_in
from rentier.domain.ladder import next_records
from rentier.domain.ladder.matches import announcement, version_of
from rentier.domain.ladder.state import LadderState
from rentier.platform.slices import result_at_once
from rentier.records.chain import Chain
from rentier.records.keys import HostKey
from rentier.records.logfile import LogFile, pack_ladder
from rentier.tournament.creation import new_for_entries
from rentier.v1.act_pb2 import Act
from rentier.v1.ladder_log_pb2 import LadderRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.games import reseal
from tests.support.tournaments import host_new

ANN, BOB, BROKEN = 2, 3, 4


def audit(streams, **demands):
    return LadderAudit("file", Requirements(**demands)).run(iter(streams), jobs=1)


class Forgery:
    """Change `records` and `matches`, and then ask for the `fault`."""

    def __init__(self, ladder, streams):
        self.ladder, own = ladder, map(LadderRecord.FromString, streams[0])
        self.records = [record for record in own if not record.seal]
        numbers = [each.match_ended.number for each in self.records if each.match_ended.final_hash]
        self.matches = dict(zip(numbers, matches_in(iter(streams[1:])), strict=True))

    def of_kind(self, kind):
        return [record for record in self.records if record.HasField(kind)]

    def of_match(self, kind, number):
        [record] = (each for each in self.of_kind(kind) if getattr(each, kind).number == number)
        return record

    def state_before(self, record):
        state = LadderState.opened(self.records[0])
        for earlier in self.records[1 : self.records.index(record)]:
            state.apply(earlier)
        return state

    def rate_again(self):
        for record in self.of_kind("rated"):
            record.rated.CopyFrom(result_at_once(next_records.ratings(self.state_before(record))))

    def play_again(self, number, change=lambda request: None, act=None, key=None):
        """The host counts another tournament, which passes by itself, in the match's place."""
        drawn, ended = self.of_match("match_drawn", number), self.of_match("match_ended", number).match_ended
        request, key = announcement(self.state_before(drawn), drawn.match_drawn), key or self.ladder.key
        request.host_key = key.public
        change(request)
        acts = [act] if act else []

        def between(aggregate):
            if acts:
                aggregate.move_on()
                aggregate.direct(acts.pop(), {})

        new = new_for_entries(request, "", 1000)
        self.matches[number] = logs = host_new(new, new.secret or bytes(32), key, between=between)
        ended.final_hash = sha256(logs[0][-2]).digest()
        results = [each.table_decided for each in map(TournamentRecord.FromString, logs[0])]
        for game, result in zip(ended.games, (each for each in results if each.game_id), strict=True):
            game.ranking[:] = map(version_of, result.ranking)
        self.rate_again()

    def report(self):
        own = reseal(self.records, self.ladder.key)
        own = own if self.records[-1].HasField("closing") else own[:-1]
        return audit([own, *(log for logs in self.matches.values() for log in (*logs, []))], partial=True)

    def fault(self):
        """The record, and the reason."""
        report = self.report()
        assert not report.ok
        return [*self.records, None][report.seq], report.reason.replace(self.ladder.id, "L")


@pytest.fixture
def running(ladder):
    return Forgery(ladder, ladder.running)


@pytest.fixture
def finished(ladder):
    return Forgery(ladder, ladder.finished)


def test_the_honest_ladder_passes_with_its_acts_and_void_matches_listed(ladder, finished):
    finished.matches = dict(reversed(finished.matches.items()))
    report = finished.report()
    assert (report.ok, report.finished, report.matches, len(report.games)) == (True, True, 5, 8)
    assert (report.tournament_id, report.host_key) == (ladder.id, ladder.key.public.hex())
    assert report.final_hash == sha256(ladder.finished[0][-2]).hexdigest()
    assert report.void == (("its runner failed: its disk was full", 1),)
    assert "Void, and so unchecked: 1 of 7 matches. Why: its runner failed: its disk was full (1)." in report.notes
    assert [(act.text.split(" to ")[0], act.why) for act in report.interventions] == [
        ("set the deadline", "Time is up.")
    ]
    assert {name for name, _ in report.leaders} == {"Ann", "Bob"}


def test_a_running_ladder_passes_only_a_partial_audit_with_every_game_sealed(ladder):
    assert "the ladder is still in play; --partial accepts that" in audit(ladder.running).reason
    report = audit(ladder.running, partial=True)
    assert (report.ok, report.finished, report.matches) == (True, False, 4)
    assert [game.finished for game in report.games] == [True] * 6


def test_a_partial_audit_accepts_no_unfinished_match(running):
    running.matches[5][0] = running.matches[5][0][:-3]
    record, reason = running.fault()
    assert (record.match_ended.number, "the log has no seal" in reason) == (5, True)


def test_an_altered_result_with_the_ratings_that_follow_from_it(running):
    ended = running.of_match("match_ended", 5)
    ended.match_ended.games[1].ranking.reverse()
    running.rate_again()
    record, reason = running.fault()
    assert record == ended
    assert reason.startswith("its match L_5 is counted with the order ")
    assert " in game L_5-1-1-r2, whose log gives " in reason


def test_a_match_that_is_dropped_from_the_file(running):
    del running.matches[5]
    assert running.fault() == (running.of_match("match_ended", 5), "its match L_5 is missing")


def test_a_game_that_is_dropped_from_a_match(running):
    running.matches[5] = running.matches[5][:-1]
    assert running.fault()[1].endswith("its game L_5-1-1-r2 is missing")


def test_a_match_that_is_dropped_from_the_ratings_alone(running):
    ended = running.of_match("match_ended", 6)
    running.records[running.records.index(ended) :] = [LadderRecord(match_ended={"number": 6, "void_reason": "why"})]
    assert running.fault() == (
        None,
        "the file holds a match 'L_6' that the ladder does not count, so it has been added",
    )
    del running.matches[6]
    assert dict(running.report().void)["why"] == 1  # all that an audit can do is to say so


def test_a_match_that_is_counted_twice(running):
    running.records.append(again := running.of_match("match_ended", 5))
    assert running.fault() == (again, "it gives a result for match 5, which has ended already")


def test_a_match_that_is_counted_again_under_a_new_number(running):
    for kind in ("match_drawn", "match_ended"):
        running.records.append(LadderRecord(**{kind: getattr(running.of_match(kind, 5), kind)}))
        getattr(running.records[-1], kind).number = 7
    running.matches[7] = running.matches[5]
    assert running.fault()[1] == "the file holds its match L_5 twice"


def test_a_match_that_is_swapped_for_another_try(running):
    logs = running.matches[5]
    running.play_again(5)
    assert running.report().ok
    running.matches[5] = logs
    assert (
        running.fault()[1] == "its match L_5 does not have the final hash that the ladder gives it, so it was swapped"
    )


def swap_code(request):
    request.entrants[0].bot_hash = bytes(32)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (swap_code, "names other code for "),
        (lambda request: setattr(request.entrants[0], "nonce", b"chosen"), " the nonce that the ladder does"),
        (lambda request: setattr(request.terms.options, "start_cash", 9), "not played with the ladder's options"),
        (lambda request: setattr(request, "seed", "1"), "has dice from a seed"),
    ],
)
def test_a_match_that_is_not_the_one_that_was_drawn(running, change, reason):
    running.play_again(5, change)
    record, found = running.fault()
    assert (record.match_ended.number, reason in found) == (5, True), found


def test_a_match_under_another_key(running):
    running.play_again(5, key=HostKey(Ed25519PrivateKey.generate()))
    assert "its match L_5 fails at its own record 0: it names the host key" in running.fault()[1]


def test_a_match_may_have_no_act_but_added_time_which_is_reported(running):
    version = running.of_match("match_drawn", 5).match_drawn.versions[0]
    running.play_again(5, act=Act(by="ladder", add_time={"player": f"v{version}", "span_ms": 2500}))
    assert (report := running.report()).ok
    assert any(note.startswith("The host gave programs 2.5 s more") for note in report.notes)
    running.play_again(5, act=Act(by="director", announce={"text": "hello"}))
    assert "had an intervention in its own record" in running.fault()[1]


@pytest.mark.parametrize("which", [0, -1])
def test_a_wrong_rating_on_the_ladder_or_in_the_final(finished, which):
    rated = finished.of_kind("rated")[which]
    line = rated.rated.ratings[-1]
    meant, line.rating = line.rating, line.rating + 1
    record, reason = finished.fault()
    assert record == rated
    assert reason.endswith(f"the rating {meant + 1:.2f}, where the results give {meant:.2f}")


def test_a_rating_that_is_no_number_or_is_left_out(running):
    rated = running.of_kind("rated")[0]
    rated.rated.ratings[0].rating = float("nan")
    assert "the rating nan" in running.fault()[1]
    del rated.rated.ratings[0]
    assert running.fault() == (rated, "it does not rate exactly the versions that play and have games")


def test_a_wrong_table_in_the_final(finished):
    drawn = finished.of_match("match_drawn", 7)
    meant, drawn.match_drawn.versions[:] = list(drawn.match_drawn.versions), [ANN, 1]
    assert finished.fault() == (drawn, f"it seats the versions [2, 1], where table 1 of the final has {meant}")


def test_a_finalist_who_is_left_out(finished):
    [began] = finished.of_kind("final_began")
    began.final_began.versions.remove(BOB)
    reason = "it has [a final of the versions 2] where the log calls for [a final of the versions 2, 3]"
    assert finished.fault() == (began, reason)


def test_a_final_that_is_closed_before_it_is_played(finished):
    del finished.records[finished.records.index(finished.of_match("match_drawn", 7)) : -1]
    assert finished.fault() == (finished.records[-1], "it has [the close], which is not due")


def test_a_version_that_failed_its_trial_is_seated_or_accepted(running):
    drawn = running.of_match("match_drawn", 5)
    drawn.match_drawn.versions[0] = BROKEN
    assert running.fault() == (drawn, "it seats version 4, which is not one that plays for an entrant")
    tried = running.of_kind("tried")[-1]
    tried.tried.reason = ""
    assert running.fault()[1].startswith("it has [version 4 accepted] where the log calls for [version 4 failed: ")


def submission_of(forgery, version, time_ms):
    player_id = forgery.of_kind("submitted")[version - ANN].submitted.player_id
    return LadderRecord(time_ms=time_ms, submitted={"version": 5, "player_id": player_id})


def test_a_late_submission_fails_and_a_backdated_one_is_pointed_out(finished):
    [act] = finished.of_kind("act")
    finished.records[act.seq + 1 :] = [late := submission_of(finished, ANN, act.act.deadline_ms)]
    del finished.matches[7]
    reason = 'the host had to refuse this submission of Ann: "The ladder\'s deadline has passed."'
    assert finished.fault() == (late, reason)
    late.time_ms -= 1
    assert any(f"from after it, in record {act.seq + 1}." in note for note in finished.report().notes)


def test_a_submission_beyond_the_quota(running):
    running.records.append(extra := submission_of(running, BOB, running.records[-1].time_ms))
    assert "This ladder takes 2 submissions from an entrant in 24 hours." in running.fault()[1]
    extra.time_ms += 86_400_000
    assert running.report().ok


def test_a_ladder_that_is_called_off_passes_even_with_an_unsigned_end_if_partial(ladder, running):
    running.records += [
        LadderRecord(act={"cancel": True, "why": "Snow."}),
        LadderRecord(closing={"cancel_reason": "Snow."}),
    ]
    assert (report := running.report()).ok
    assert "It was called off: Snow." in report.notes
    own = reseal(running.records, ladder.key)[:-1]
    streams = [[*own, Chain(ladder.id, own).end_unsigned()], *ladder.running[1:]]
    assert (audit(streams).ok, audit(streams, partial=True).ok) == (False, True)


@pytest.mark.long
def test_no_file_passes_that_is_cut_off_or_has_a_changed_byte(ladder):
    whole = b"".join(pack_ladder(ladder.finished))
    places = [*range(11, len(whole), len(whole) // 60), len(whole) - 4, len(whole) - 1]
    for at in places:
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            assert not audit(LogFile(io.BytesIO(damaged)).streams()).ok, at
