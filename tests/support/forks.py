"""One tournament, hosted twice under one key."""

from rentier.records.logfile import pack, pack_tournament
from rentier.v1.act_pb2 import Act
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.tournament_pb2 import TournamentRecord
from tests.support.games import reseal
from tests.support.hosting import application
from tests.support.tournaments import host

REQUEST = application(8, max_rounds=3)


def after_game(number, act_for):
    """The streams of a tournament in which a director acts once, when that many games have a result."""

    def between(aggregate):
        decided = [game for game in aggregate.state.games.values() if game.result]
        if len(decided) == number and not aggregate.state.acts:
            aggregate.direct(Act(by="dee", why="a miscount", **act_for(decided[-1])), {})

    return host(REQUEST, between=between)


def corrected(number):
    return after_game(number, lambda game: {"correct": {"game_id": game.id, "ranking": game.result.ranking[::-1]}})


def later(entries, kind, from_seq=0):
    """The same log, as written a second later from that record on."""
    records = [kind.FromString(entry) for entry in entries[:-1]]
    for record in records[from_seq:]:
        record.time_ms += 1000
    return reseal(records)


def saved(path, entries):
    """A game's entries, or a tournament's streams."""
    path.write_bytes(pack(entries) if isinstance(entries[0], bytes) else b"".join(pack_tournament(entries)))
    return path


def id_of(entries):
    return GameRecord.FromString(entries[-1]).game_id


def first_act(own):
    return next(record.seq for record in map(TournamentRecord.FromString, own) if record.HasField("act"))
