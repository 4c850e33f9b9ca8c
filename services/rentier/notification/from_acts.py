"""The notices that come from the acts of directors and players in a tournament."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection, select

from rentier.notification.entrants import entrants_of, players_at
from rentier.notification.notices import EVERYBODY, Message, Recipient, with_reason
from rentier.notification.rulings import note_ruling, unrotated
from rentier.notification.tables import protests
from rentier.text.words import ordinal
from rentier.v1.act_pb2 import Act
from rentier.v1.tournament_pb2 import TournamentRecord


def messages_of(connection: Connection, record: TournamentRecord, lone: bool) -> tuple[str, list[Message]]:
    """The game that the act is about, if any, and the messages."""
    act, id_, event = record.act, record.tournament_id, "game" if lone else "tournament"
    match kind := act.WhichOneof("kind"):
        case "announce":
            return "", [Message(EVERYBODY, "announcement", act.announce.text)]
        case "pause":
            return "", [Message(EVERYBODY, "paused", _with_why(f"The {event} is paused, and the clocks stand", act))]
        case "resume":
            return "", [Message(EVERYBODY, "resumed", _with_why(f"The {event} goes on", act))]
        case "replay":
            order = f", by order of {act.by}" * bool(act.by)
            text = _with_why(f"The table of game {act.replay.game_id} is to be played again{order}", act)
            told = [Message(player, "table_replayed", text) for player in players_at(connection, act.replay.game_id)]
            note_ruling(connection, unrotated(act.replay.game_id), record.time_ms, told)
            return act.replay.game_id, told
        case "rule" | "correct":
            ruling = act.rule if kind == "rule" else act.correct
            told = list(_of_ruling(act, ruling, players_at(connection, ruling.game_id)))
            note_ruling(connection, ruling.game_id, record.time_ms, told)
            return ruling.game_id, told
        case "withdraw" | "disqualify":
            removal, word = (act.withdraw, "withdrawn") if kind == "withdraw" else (act.disqualify, "disqualified")
            text = _with_why(f"You are {word} from the {event}", act)
            return removal.game_id, [Message(each, word, text) for each in entrants_of(connection, id_, removal.player)]
        case "fine":
            text = _with_why(f"You are fined in game {act.fine.game_id}", act)
            return act.fine.game_id, [
                Message(each, "fined", text) for each in entrants_of(connection, id_, act.fine.player)
            ]
        case "protest":
            return act.protest.game_id, _of_protest(connection, record)
        case "answer_protest":
            return _of_answer(connection, record)
    return "", []  # the other acts show in what follows from them


def _of_ruling(act: Act, ruling: Act.Rule | Act.Correct, players: Sequence[Recipient]) -> Iterator[Message]:
    kind, done = ("table_ruled", "ruled on") if act.HasField("rule") else ("result_corrected", "corrected")
    who = act.by[:1].upper() + act.by[1:] or "A director"
    places = {player_id: place for place, player_id in enumerate(ruling.ranking, start=1)}
    for player in players:
        if player.id in places:
            result = f"you are {ordinal(places[player.id])} of {len(players)}"
        else:
            result = "you score nothing" if places else "it is void"
        yield Message(player, kind, _with_why(f"{who} has {done} game {ruling.game_id}, and {result}", act))


def _of_protest(connection: Connection, record: TournamentRecord) -> list[Message]:
    """It goes to the protester, but in the third person, because directors read every player's notices."""
    protest, id_ = record.act.protest, record.tournament_id
    row = {"tournament_id": id_, "seq": record.seq, "player_id": protest.player, "game_id": protest.game_id}
    connection.execute(protests.insert(), row)
    about = f"protest {record.seq}, against record {protest.seq} of game {protest.game_id}"
    return [
        Message(player, "protest_made", _with_why(f"{player.name} has made {about}", record.act))
        for player in entrants_of(connection, id_, protest.player)
    ]


def _of_answer(connection: Connection, record: TournamentRecord) -> tuple[str, list[Message]]:
    answer, id_ = record.act.answer_protest, record.tournament_id
    query = select(protests).where(protests.c.tournament_id == id_, protests.c.seq == answer.protest)
    if (protest := connection.execute(query).first()) is None:
        return "", []
    text = _with_why(f"Your protest {answer.protest} is {'upheld' if answer.upheld else 'rejected'}", record.act)
    players = entrants_of(connection, id_, protest.player_id)
    return protest.game_id, [Message(player, "protest_answered", text) for player in players]


def _with_why(sentence: str, act: Act) -> str:
    return with_reason(sentence, act.why)
