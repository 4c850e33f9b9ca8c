"""Signs many receipts at once, and checks one. docs/log-format.md specifies it."""

from collections.abc import Sequence
from functools import lru_cache
from hashlib import sha256

from google.protobuf.message import DecodeError

from rentier.records.keys import HostKey, is_signed
from rentier.v1.chain_pb2 import Link
from rentier.v1.game_pb2 import GameRecord
from rentier.v1.receipt_pb2 import Claim, Receipt

# A seal signs 32 bare bytes, so neither kind of signature can be passed off as the other.
_PURPOSE = b"rentier receipt "
_BEFORE_A_HASH = Receipt(path=[bytes(32)]).SerializeToString()[:-32]

# Checking a signature takes 120 µs, and the receipts that arrive together mostly share one.
_is_signed = lru_cache(maxsize=16)(is_signed)


def sign_together(claims: Sequence[bytes], key: HostKey) -> list[bytes]:
    """A receipt for each claim. Each shows hashes of the others, so one that could be guessed must go alone."""
    level = [_leaf(claim) for claim in claims]
    paths: list[list[bytes]] = [[] for _ in claims]
    depth = 0
    while len(level) > 1:
        for number, path in enumerate(paths):
            if (other := (number >> depth) ^ 1) < len(level):
                path.append(_BEFORE_A_HASH + level[other])
        level = [*map(_node, level[::2], level[1::2]), *level[len(level) & ~1 :]]
        depth += 1
    signed = Receipt(host_key=key.public, signature=key.sign(_PURPOSE + level[0])).SerializeToString()
    # Encoded messages that are joined read as one.
    return [
        Receipt(claim=claim).SerializeToString() + b"".join(path) + signed
        for claim, path in zip(claims, paths, strict=True)
    ]


def receipt_of_a_seal(last_record: bytes, seal: bytes, host_key: bytes) -> bytes:
    """The seal's own game id is not signed, so the record goes with it."""
    signature = Link.FromString(seal).seal
    return Receipt(last_record=last_record, host_key=host_key, signature=signature).SerializeToString()


def read_receipt(encoded: bytes) -> tuple[bytes, Claim] | None:
    """Who signed, and what; None unless it holds, and binds them. A seal reads as a claim with no action."""
    try:
        receipt = Receipt.FromString(encoded)
        claim, last = Claim.FromString(receipt.claim), GameRecord.FromString(receipt.last_record)
    except DecodeError:
        return None
    if receipt.last_record:
        claim = Claim(game_id=last.game_id, seq=last.seq, hash=sha256(receipt.last_record).digest())
        holds = last.HasField("closing") and is_signed(receipt.host_key, claim.hash, receipt.signature)
    else:
        root = _leaf(receipt.claim)
        for other in receipt.path:
            root = _node(root, other)
        says_enough = names_an_action(claim) and claim.command_seq <= claim.seq
        holds = says_enough and _is_signed(receipt.host_key, _PURPOSE + root, receipt.signature)
    return (receipt.host_key, claim) if holds else None


def names_an_action(claim: Claim) -> bool:
    return claim.HasField("command") or claim.HasField("orders")


def _leaf(claim: bytes) -> bytes:
    return sha256(b"\0" + claim).digest()


def _node(one: bytes, other: bytes) -> bytes:
    return sha256(b"\1" + min(one, other) + max(one, other)).digest()
