"""Tournaments of bots, hosted by the real aggregate, games and bank with no log or loop between them."""

from rentier.bank.account import GameAccount
from rentier.bots.roster import load_roster
from rentier.domain.tournament.next_records import seating
from rentier.game.live_game import LiveGame
from rentier.game.setup import GameSetups
from rentier.records.keys import Keyring
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import new_with_field
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.games import KEY, finish


def host(request, meddle=lambda setup: setup, between=lambda aggregate: None):
    """The streams of its exported file. `meddle` gets each game's setup, and `between` the aggregate after each."""
    application = new_with_field(request)
    return host_new(application, application.secret, KEY, meddle, between)


def host_new(application, secret, key, meddle=lambda setup: setup, between=lambda aggregate: None):
    keys, own, games = Keyring([key]), [], []
    aggregate = TournamentAggregate(
        application.tournament_id, Host(keys, lambda: 1000, 0), lambda _, entry: own.append(entry)
    )
    aggregate.begin(application, secret, {})
    state, setups = aggregate.state, GameSetups(keys, load_roster())
    setups.note(TournamentRecord.FromString(own[0]))
    aggregate.move_on()
    while not state.over:
        games.append(entries := play_out(meddle(setups.for_table(seating(state, next(iter(state.in_play.values())))))))
        *records, seal = map(GameRecord.FromString, entries)
        account = GameAccount(records[0])
        for record, entry in zip(records, entries, strict=False):
            account.enter(record, entry)
        aggregate.take(account.certify(seal, entries[-1]))
        between(aggregate)
        aggregate.move_on()
    return [own, *games]


def play_out(setup):
    entries = []
    game = LiveGame(setup, lambda _, entry: entries.append(entry))
    game.start(1000)
    finish(game)
    return entries
