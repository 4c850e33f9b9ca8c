import hashlib
import hmac
from collections import Counter
from itertools import count, islice

from rentier.records.dice import Stream, VerifiableChance, derive, keyed_by
from rentier.v1.game_pb2 import Seat

SECRET = bytes(range(32))
SEATS = [Seat(player_id="p2", nonce=b"bob"), Seat(player_id="p10", nonce=b"ann")]


def as_documented(name, bound):
    """docs/log-format.md, followed to the letter."""
    mix = hashlib.sha256(b"\0\0\0\3ann" + b"\0\0\0\3bob").digest()
    for number in count():
        block = hmac.digest(SECRET, mix + name + number.to_bytes(8, "big"), "sha256")
        words = (int.from_bytes(block[at : at + 2], "big") for at in range(0, 32, 2))
        yield from (word % bound for word in words if word < 65536 - 65536 % bound)


def throws(chance, seat, times=50):
    return [chance.throw(seat, (6, 6)) for _ in range(times)]


def test_throws_and_draws_are_as_documented():
    chance = VerifiableChance(SECRET, SEATS)
    faces = [face - 1 for throw in throws(chance, 1) for face in throw]
    assert faces == list(islice(as_documented(b"seat/1", 6), 100))
    assert [chance.draw("chest", range(40000)) for _ in range(50)] == list(
        islice(as_documented(b"deck/chest", 40000), 50)
    )


def test_a_game_secret_is_the_hmac_of_its_label():
    assert derive(SECRET, "game/1/2/1") == hmac.digest(SECRET, b"game/1/2/1", "sha256")


def test_one_seats_throws_do_not_depend_on_anothers():
    busy = VerifiableChance(SECRET, SEATS)
    throws(busy, 0)
    busy.draw("chance", "abc")
    assert throws(busy, 1) == throws(VerifiableChance(SECRET, SEATS), 1)


def test_rotating_the_seats_keeps_the_dice_but_a_nonce_changes_them():
    usual = throws(VerifiableChance(SECRET, SEATS), 0)
    assert throws(VerifiableChance(SECRET, SEATS[::-1]), 0) == usual
    assert throws(VerifiableChance(SECRET, [SEATS[0], Seat(player_id="p10", nonce=b"anne")]), 0) != usual


def test_the_36_throws_are_equally_likely():
    seen = Counter(throws(VerifiableChance(SECRET, SEATS), 0, 36_000))
    # Chi-squared with 35 degrees of freedom passes 66.6 once in a thousand times.
    assert len(seen) == 36
    assert sum((times - 1000) ** 2 / 1000 for times in seen.values()) < 66.6


def test_there_is_no_modulo_bias():
    # Taking words modulo this bound would put two thirds of the values in the lower half.
    stream = Stream(keyed_by(SECRET), b"")
    assert 4800 < sum(stream.below(43690) < 21845 for _ in range(10_000)) < 5200


def test_two_dice_skip_the_same_words_as_single_dice_do():
    chance = VerifiableChance(SECRET, SEATS)
    faces = [face - 1 for _ in range(300) for face in chance.throw(0, (40000, 40000))]
    assert faces == list(islice(as_documented(b"seat/0", 40000), 600))
