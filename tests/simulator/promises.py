"""Holds the log to what clients were told. This holds at any moment of a run, and not only at its end."""

from collections import defaultdict
from typing import NamedTuple

from rentier.audit.receipts import check_receipts
from rentier.game.hosted_auction import players_id
from rentier.platform.log import AUCTIONS, GAMES, TOURNAMENTS
from rentier.records.chain import Fault
from rentier.records.receipts import read_receipt
from rentier.v1.auction_pb2 import AuctionRecord
from rentier.v1.commands_pb2 import Command
from rentier.v1.game_pb2 import DECISION_KIND_CLAIM, REMARK_KIND_DISCONNECTED, GameRecord, StandingOrders
from rentier.v1.tournament_pb2 import TournamentRecord


class _Move(NamedTuple):
    content: Command | StandingOrders
    seq: int
    stored_s: float


def check_promises(broker, events):
    """Yields the name of a check and a sentence, for each that is broken."""
    games, moves = broker.streams(GAMES), _moves_in(broker)
    players = [player for event in events for player in event.players]
    yield from _check_order(games, GameRecord)
    yield from _check_order(broker.streams(TOURNAMENTS), TournamentRecord)
    sent = {key: commands for player in players for key, commands in player.sent.items()}
    for key, found in moves.items():
        logged = [move.content for move in found]
        if not any(content[: len(logged)] == logged for content in sent.get(key, ())):
            check = "doubled" if found[1:] and key in sent else "invented"
            yield (
                check,
                f"The action {key} has the records {[move.seq for move in found]}, which are not what was sent.",
            )
    for game_id, entries in games.items():
        yield from _check_orders(game_id, entries)
    for player in players:
        yield from _check_answers(player, moves)
        yield from _check_receipts(player, games)
        for game_id, seq, entry in player.entries_seen:
            if games.get(game_id, [])[seq : seq + 1] != [entry]:
                yield "news", f"{player.name} was shown a record {seq} of {game_id} that is not the log's."
    for event in events:
        yield from _check_acts(event, broker.streams(TOURNAMENTS).get(event.id, ()))


def _check_order(streams, kind):
    for key, entries in streams.items():
        for place, entry in enumerate(entries):
            if (seq := kind.FromString(entry).seq) != place:
                yield "forked", f"{key} has a record {seq} in the place of {place}."
                break


def _check_orders(game_id, entries):
    """Each move by standing orders follows orders that its player gave, and had not withdrawn."""
    covered, awaited = {}, None
    for record in map(GameRecord.FromString, entries):
        decision = DECISION_KIND_CLAIM if record.command.HasField("claim") else awaited
        if record.by_order and decision not in covered.get(record.seat, ()):
            yield "orders", f"Record {record.seq} of {game_id} is by an order that its player does not have."
        if record.HasField("orders_given"):
            covered[record.orders_given.seat] = [order.decision for order in record.orders_given.orders.orders]
        for remark in () if record.HasField("command") else record.remarks:
            if remark.kind == REMARK_KIND_DISCONNECTED:
                covered.pop(remark.seat, None)
        awaited = record.waiting.kind


def _moves_in(broker):
    """By game, seat and command id. A bid is durable in `auctions`, under the record that opened its auction."""
    moves, openings = defaultdict(list), {}
    for entry, stored_s in broker.stored(GAMES):
        record = GameRecord.FromString(entry.value)
        if record.command_id:
            moves[entry.key, record.seat, record.command_id].append(_Move(record.command, record.seq, stored_s))
        if (given := record.orders_given).command_id:
            moves[entry.key, given.seat, given.command_id].append(_Move(given.orders, record.seq, stored_s))
        for event in record.events:
            if event.HasField("auction_opened"):
                openings[entry.key, event.auction_opened.number] = record.seq
    for entry, stored_s in broker.stored(AUCTIONS):
        record = AuctionRecord.FromString(entry.value)
        if command_id := players_id(record.taken):
            answer = record.taken.answer
            command = Command(**{"bid": {"amount": answer.amount}} if answer.HasField("amount") else {"pass": {}})
            moves[entry.key, answer.seat, command_id].append(
                _Move(command, openings[entry.key, record.number], stored_s)
            )
    return dict(moves)


def _check_answers(player, moves):
    for seat, outcome, _, sent_s, answered_s in player.answers:
        key = outcome.game_id, seat, outcome.command_id
        move = next((move for move in moves.get(key, ()) if outcome.refusal_code or move.seq == outcome.seq), None)
        if outcome.refusal_code:
            if move and move.stored_s < sent_s:
                yield "repeats", f"The move {key} was in the log, and yet its repeat got {outcome.refusal_code}."
        elif move is None:
            yield "lost", f"The move {key} was acknowledged as record {outcome.seq}, and is not there."
        elif len(moves[key]) != 1 + outcome.then_played:
            check = "doubled" if len(moves[key]) > 1 + outcome.then_played else "lost"
            yield check, f"The action {key} has {len(moves[key])} records, and was told of {1 + outcome.then_played}."
        elif moves[key][-1].stored_s > answered_s:
            yield "early", f"The move {key} was acknowledged before it was durable."


def _check_receipts(player, games):
    signed = defaultdict(dict)
    for receipt in dict.fromkeys(answer.receipt for answer in player.answers if not answer.outcome.refusal_code):
        if read := read_receipt(receipt):
            signed[read[1].game_id][read[0], read[1].SerializeToString()] = None
        else:
            yield "receipts", f"{player.name} has an acknowledgement without a good receipt."
    for game_id, claims in signed.items():
        entries = games.get(game_id, [])
        records = [record for record in map(GameRecord.FromString, entries) if not record.seal]
        try:
            if records:
                check_receipts(claims, entries, records)
        except Fault as fault:
            yield "receipts", f"{game_id} belies a receipt of {player.name} at {fault}."


def _check_acts(event, entries):
    records = list(map(TournamentRecord.FromString, entries))
    for request_id, seq in event.acts.items():
        if (found := [record.seq for record in records if record.act.request_id == request_id]) != [seq]:
            yield (
                "doubled" if found[1:] else "lost",
                f"{request_id!r} of {event.id} was given {seq}, and is at {found}.",
            )
