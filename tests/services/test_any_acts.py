"""Whatever a director does, in whatever order, the tournament ends and its log tells the same story again."""

from contextlib import suppress
from random import Random

import pytest

from rentier.domain.pairing.formats import FORMATS
from rentier.domain.pairing.tie_breaks import TIE_BREAKS
from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.holds import hold_on
from rentier.domain.tournament.placings import placings
from rentier.domain.tournament.wording import act_in_words
from rentier.errors import InputError
from rentier.gateway.setup import terms_of
from rentier.records.keys import Keyring
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import new_for_entries
from rentier.v1.act_pb2 import Act
from rentier.v1.certificate_pb2 import Certificate
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, Seat
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from tests.support.games import KEY
from tests.support.wall_clock import SteppedTime


def any_terms(luck):
    terms = terms_of(Setup(), "", 0)
    rules = terms.regulations
    if luck.random() < 0.4:
        for cut in (0, luck.choice([2, 4, 8])):
            format_ = luck.choice(["swiss", "knockout", "league", "duplicate"])
            rules.stages.add(
                format=format_, rounds=0 if cut and format_ == "knockout" else 2, table_size=luck.randint(2, 6), cut=cut
            )
    else:
        terms.format, rules.table_size = luck.choice(list(FORMATS)), luck.randint(2, 6)
    rules.manual, rules.check_in, rules.games_at_once = luck.random() < 0.5, luck.random() < 0.3, luck.randrange(3)
    rules.last_entry_round, rules.missed_round_points = luck.choice([0, 2]), luck.choice([0, 5])
    rules.protest_ms, rules.seeding = luck.choice([0, 1000]), luck.choice(["lot", "rating"])
    terms.tie_breaks.extend(luck.sample(sorted(set(TIE_BREAKS) - {"lot"}), 3))
    return terms


class Day:
    def __init__(self, luck):
        self.luck, self.now_ms, self.entries = luck, 1_800_000_000_000, []
        bots = [Seat(name=f"bot {n}", bot="buyer", control=CONTROL_HOUSE_BOT) for n in range(luck.randint(2, 14))]
        request = AnnounceTournamentRequest(terms=any_terms(luck), entrants=bots, admission={})
        application = new_for_entries(request, "", self.now_ms)
        host = Host(Keyring([KEY]), lambda: self.now_ms, 256)
        self.aggregate = TournamentAggregate(
            application.tournament_id, host, lambda _, entry: self.entries.append(entry)
        )
        self.aggregate.begin(application, bytes(32), {})
        self.state = self.aggregate.state

    def act(self, **act):
        length, done = len(self.entries), False
        with suppress(InputError):
            self.aggregate.direct(Act(why="so be it", **act), {})
            done = True
        assert done or len(self.entries) == length, "a refused act has left a record"
        self.aggregate.move_on()

    def end_a_game(self):
        game = self.luck.choice(list(self.state.in_play.values()))
        ranking = self.luck.sample([self.state.id_of(each) for each in game.seats], len(game.seats))
        result = {
            "ranking": ranking,
            "worth": reversed(range(len(ranking))),
            "absent": ranking[self.luck.randrange(20) :],
        }
        self.aggregate.take(
            Certificate(game_id=game.id, **result if self.luck.random() < 0.9 else {"refusal": "halted"})
        )
        self.aggregate.move_on()

    def any_act(self):
        luck, state = self.luck, self.state
        player = state.id_of(luck.randrange(len(state.entries)))
        acts = [{kind: {}} for kind in ("advance", "advance", "pause", "resume", "resume")]
        acts += [{kind: {"player": player}} for kind in ("withdraw", "check_in", "check_in", "disqualify")]
        acts += [{"enter": {"signups": [{"name": f"late {len(self.entries)}", "bot": luck.choice(["", "buyer"])}]}}]
        acts += [{"schedule": {"round": luck.randint(1, 4), "time_ms": self.now_ms + 3000}}]
        acts += [{"answer_protest": {"protest": seq}} for seq in state.protests]
        if state.games:
            game = luck.choice(list(state.games.values())[-luck.choice([3, 100]) :])
            ranking = [state.id_of(each) for each in luck.sample(game.seats, luck.randint(0, len(game.seats)))]
            acts += [{kind: {"game_id": game.id, "ranking": ranking}} for kind in ("rule", "correct")]
            acts += [{"replay": {"game_id": game.id}}, {"protest": {"game_id": game.id, "player": player}}]
        return luck.choice(acts)

    def wind_up(self):
        state = self.state
        if state.paused:
            self.act(resume={})
        elif state.in_play:
            self.end_a_game()
        elif state.protests:
            self.act(answer_protest={"protest": min(state.protests)})
        else:
            is_stuck = hold_on(state, self.now_ms).reason
            self.act(**{"cancel": {}} if is_stuck else {"advance": {"end_early": state.has_too_few_players}})


@pytest.mark.parametrize("first_seed", [0, 50])
def test_any_acts_in_any_order(first_seed, monkeypatch):
    time = SteppedTime(monkeypatch, frozen=True)
    played_out = 0
    for seed in range(first_seed, first_seed + 50):
        day = Day(luck := Random(seed))
        for _ in range(luck.randint(5, 120)):
            if not day.state.over:
                time.advance(span_ms := luck.choice([0, 2000]))
                day.now_ms += span_ms
                day.end_a_game() if day.state.in_play and luck.random() < 0.3 else day.act(**day.any_act())
        for _ in range(3000):
            if not day.state.over:
                day.wind_up()
        assert day.state.over, seed

        first, *records = map(TournamentRecord.FromString, day.entries)
        again = TournamentState(first)
        for record in records:
            again.apply(record)
        assert placings(again) == (placings(day.state) if again.cancel_reason else again.placed), seed
        assert all(act_in_words(again, record.act) for record in again.acts)
        played_out += not again.cancel_reason
    assert played_out > 35
