"""Tournaments of bots, hosted by the real contest, matches and bank with no log or loop between them."""

from rentier.bank.account import GameAccount
from rentier.bots.roster import load_roster
from rentier.course.due import seating
from rentier.game.fixtures import Fixtures
from rentier.game.match import Match
from rentier.records.keys import Keyring
from rentier.tournament.application import accept
from rentier.tournament.contest import Contest, Host
from rentier.v1.game_pb2 import GameRecord
from tests.support.games import KEY, finish


def host(request, meddle=lambda fixture: fixture, between=lambda contest: None):
    """The streams of its exported file. `meddle` gets each game's fixture, and `between` the contest after each."""
    application, keys, own, games = accept(request), Keyring([KEY]), [], []
    contest = Contest(application.tournament_id, Host(keys, lambda: 1000, 0), lambda _, entry: own.append(entry))
    contest.begin(application, application.secret, {})
    course, fixtures = contest.course, Fixtures(keys, load_roster())
    fixtures.note(course.id, course.opening)
    contest.move_on()
    while not course.over:
        games.append(
            entries := play_out(meddle(fixtures.for_table(seating(course, next(iter(course.in_play.values()))))))
        )
        *records, seal = map(GameRecord.FromString, entries)
        account = GameAccount(records[0])
        for record, entry in zip(records, entries, strict=False):
            account.enter(record, entry)
        contest.take(account.certify(seal, entries[-1]))
        between(contest)
        contest.move_on()
    return [own, *games]


def play_out(fixture):
    entries = []
    match = Match(fixture, lambda _, entry: entries.append(entry))
    match.start(1000)
    finish(match)
    return entries
