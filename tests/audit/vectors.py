"""The bad test vectors, each made from a good one. `python -m tests.audit.vectors` writes them, and the index."""

import io
import json

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.records.keys import HostKey
from rentier.records.logfile import pack, unpack
from rentier.v1 import events_pb2 as pb
from rentier.v1.chain_pb2 import Link
from tests.support.command import ROOT
from tests.support.games import find, records_of, reseal

FOLDER = ROOT / "docs/vectors"
GOOD = {
    "short": "two players, for six rounds",
    "long": "trades, buildings, mortgages, a bankruptcy, and decks that come round",
    "halted": "a game that was stopped without a result",
    "timed": "a clock, a journal and a timeout",
    "short-game": "the preset short, with six deeds dealt to each, and a last estate that keeps its buildings",
    "championship": "the speed die, the six house rules, a fine, and the call of time",
    "strict": "rents that are claimed and that lapse, and a fine",
    "junior": "less cash for three players, a seat card, and a winner by cash whose estate is the smaller",
    "millionaire": "levels bought and drawn, a kept card, and a winner at the goal who is worth less",
    "own-edition": "a user's edition: three unlike dice, two laps in a move, and its own fine",
    "resigned": "rules revision 1: a noted resignation takes effect after the bankruptcy that ends the game",
    "orders": "standing orders that are given, followed and withdrawn, and an action of several commands",
}


def entries_of(name):
    return list(unpack(io.BytesIO((FOLDER / f"{name}.rlog").read_bytes())))


def _of_the_bytes():
    game = entries_of("short")
    whole, end = pack(game), len(game) - 1
    altered = game[9][:-1] + bytes([game[9][-1] ^ 1])
    another_key = HostKey(Ed25519PrivateKey.from_private_bytes(bytes(32)))
    respelt = game[end] + Link(seq=end).SerializeToString()
    yield "line-ends", "a transfer took the file for text", whole.replace(b"\r\n", b"\n"), 0, "file"
    yield "cut-short", "the file ends inside a record", whole[: len(pack(game[:8])) + 9], 8, "file"
    yield "too-long", "a length of over 1 MiB", pack(game[:3]) + (2**20 + 1).to_bytes(4), 3, "file"
    yield "altered", "one bit of a record is changed", pack([*game[:9], altered, *game[10:]]), 9, "chain"
    yield "dropped", "a record is left out", pack(game[:5] + game[6:]), 5, "chain"
    yield "swapped", "two records change places", pack([*game[:4], game[5], game[4], *game[6:]]), 4, "chain"
    yield "after-the-seal", "an entry follows the seal", pack([*game, game[3]]), end + 1, "chain"
    early = records_of(game)
    early[0].opening.format_version = 1
    yield "format-1", "a format from before the first release", pack(reseal(early)), 0, "file"
    yield "unsealed", "there is no seal", pack(game[:-1]), end, "seal"
    yield "other-key", "another key has sealed it", pack(reseal(records_of(game), another_key)), end, "seal"
    yield "respelt", "the seal is encoded in another way", pack([*game[:-1], respelt]), end, "seal"
    yield "sealed-early", "the last record has no closing", pack(reseal(records_of(game)[:12])), 11, "seal"


def _other_secret(records):
    records[-1].closing.dice_secret = bytes(32)
    return records[-1]


def _other_nonce(records):
    records[0].opening.seats[1].nonce = b"later"
    return records[0]


def _chosen_throw(records):
    record, thrown = find(records, "thrown", lambda thrown: thrown.dice[0] != thrown.dice[1])
    thrown.dice.reverse()
    return record


def _chosen_card(records):
    record, drawn = find(records, "card_drawn")
    cards = records[0].opening.edition.cards
    deck = next(card.deck for card in cards if card.id == drawn.card)
    drawn.card = next(card.id for card in cards if card.deck == deck and card.id != drawn.card)
    return record


def _stacked_queue(records):
    draws = [(r, e.card_drawn) for r in records for e in r.events if e.card_drawn.card.startswith("chance")]
    (record, one), (_, other) = draws[-2:]
    one.card, other.card = other.card, one.card
    return record


def _gift(records):
    records[7].events.add(paid=pb.Paid(payer=-1, payee=0, amount=77, reason=pb.REASON_SALARY))
    return records[7]


def _overdraft(records):
    record, paid = find(records, "paid", lambda paid: paid.reason == pb.REASON_PURCHASE)
    paid.amount = 5000
    return record


def _stolen_deed(records):
    record, moved = find(records, "deed_moved")
    moved.giver = 1 - moved.taker
    return record


def _wrong_worth(records):
    records[-1].events[-1].game_ended.worth[0] += 1
    return records[-1]


def _wrong_ranking(records):
    ended = records[-1].events[-1].game_ended
    ended.ranking.reverse()
    ended.worth.reverse()
    return records[-1]


def _chosen_deal(records):
    first, second = [event.dealt for event in records[0].events if event.HasField("dealt")][:2]
    first.square, second.square = second.square, first.square
    return records[0]


def _chosen_speed_die(records):
    record, thrown = find(records, "thrown", lambda thrown: thrown.purpose == pb.PURPOSE_SPEED and thrown.dice[0] > 4)
    thrown.dice[0] = 11 - thrown.dice[0]
    return record


def _early_time(records):
    record, _ = find(records, "time_called")
    record.time_ms = records[0].time_ms + records[0].opening.options.minutes * 60_000 - 1
    return record


def _one_more(records, reason):
    record, paid = find(records, "paid", lambda paid: paid.reason == reason)
    paid.amount += 1
    return record


def _fat_pot(records):
    return _one_more(records, pb.REASON_POT)


def _heavy_fine(records):
    return _one_more(records, pb.REASON_FINE)


def _skipped_level(records):
    record, upgraded = find(records, "upgraded")
    upgraded.level += 1
    return record


def _estate_first(records):
    ended = records[-1].events[-1].game_ended
    for column in (ended.ranking, ended.worth):
        column[0], column[1] = column[1], column[0]
    return records[-1]


_OF_A_HOST = [
    (_other_secret, "the secret is not the committed one", "short", "dice"),
    (_other_nonce, "a nonce was changed after the game", "short", "dice"),
    (_chosen_throw, "the dice of one throw are in the other order", "short", "dice"),
    (_chosen_card, "another card is drawn", "short", "dice"),
    (_stacked_queue, "two cards change places when the deck comes round", "long", "dice"),
    (_gift, "the bank pays 77 as a salary", "short", "money"),
    (_overdraft, "a seat pays more than it has", "short", "money"),
    (_stolen_deed, "a deed comes from a seat that does not hold it", "short", "money"),
    (_wrong_worth, "the winner's worth is one too high", "short", "money"),
    (_wrong_ranking, "the poorer player is ranked first", "short", "money"),
    (_chosen_deal, "two deeds are dealt in the other order", "short-game", "dice"),
    (_chosen_speed_die, "the speed die shows its other tycoon", "championship", "dice"),
    (_early_time, "time is called a millisecond early", "championship", "time"),
    (_fat_pot, "the pot pays one more than it holds", "own-edition", "money"),
    (_heavy_fine, "a fine is one more than the edition's", "own-edition", "money"),
    (_skipped_level, "a token goes up two levels at once", "millionaire", "money"),
    (_estate_first, "the larger estate is ranked above more cash", "junior", "money"),
]


def _of_a_host():
    for forge, shows, source, check in _OF_A_HOST:
        records = records_of(entries_of(source))
        seq = forge(records).seq
        yield forge.__name__[1:].replace("_", "-"), f"{shows}, under a good seal", pack(reseal(records)), seq, check


def derived_files():
    index = [{"file": f"{name}.rlog", "shows": shows, "fault": None} for name, shows in GOOD.items()]
    files = {}
    for name, shows, content, seq, check in (*_of_the_bytes(), *_of_a_host()):
        files[f"bad-{name}.rlog"] = content
        index.append({"file": f"bad-{name}.rlog", "shows": shows, "fault": {"seq": seq, "check": check}})
    return files | {"index.json": ("[\n" + ",\n".join(map(json.dumps, index)) + "\n]\n").encode()}


if __name__ == "__main__":
    for name, content in derived_files().items():
        (FOLDER / name).write_bytes(content)
