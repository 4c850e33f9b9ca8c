"""Game logs made without the services, and forged ones."""

from hashlib import sha256

from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat

from rentier.bots.roster import HOUSE_BOTS
from rentier.game.live_game import GameSetup, LiveGame
from rentier.records.chain import Chain
from rentier.records.codec import FORMAT_VERSION, edition_message, options_message
from rentier.records.dice import commitment_to
from rentier.records.keys import HostKey
from rentier.rules import load_edition, preset
from rentier.rules.assembly import rules_revision, rules_version
from rentier.v1.auction_pb2 import AuctionResult
from rentier.v1.game_pb2 import CONTROL_HOUSE_BOT, GameOpening, GameRecord, Seat

KEY = HostKey(Ed25519PrivateKey.from_private_bytes(bytes(range(32))))
NAMES = ("ann", "bob", "cy", "dee", "eve", "fay")


def fixture(bots=("buyer", "trader"), rules="arena", seed=0, edition=None, **options):
    edition, secret = edition or load_edition(), sha256(str(seed).encode()).digest()
    options = preset(rules, edition, **options)
    opening = GameOpening(
        format_version=FORMAT_VERSION,
        rules_version=rules_version(edition, options),
        rules_revision=rules_revision(edition, options),
        rules=rules,
        edition=edition_message(edition),
        options=options_message(options),
        seats=[
            Seat(player_id=f"p{n}", name=NAMES[n], control=CONTROL_HOUSE_BOT, nonce=bytes([n]))
            for n in range(len(bots))
        ],
        host_key=KEY.public,
        dice_commitment=commitment_to(secret),
    )
    return GameSetup("g", opening, secret, KEY, [HOUSE_BOTS.get(bot, bot) for bot in bots])


def finish(game, stop_at=None):
    """Or plays until its log has `stop_at` records."""
    while not game.over and game.length != stop_at:
        _, bids = game.play(1 if stop_at else 1000, 1000, lambda: True)
        if bids:
            game.settle(bids.number, AuctionResult(taken=bids.submissions), 1000)


def play(*arguments, **options):
    entries = []
    game = LiveGame(fixture(*arguments, **options), lambda _, entry: entries.append(entry))
    game.start(1000)
    finish(game)
    return entries


def records_of(entries):
    return [GameRecord.FromString(entry) for entry in entries[:-1]]


def reseal(records, key=KEY):
    """What a cheating host can do: give any records a valid chain and seal."""
    stream = records[0].DESCRIPTOR.fields_by_number[1].name
    chain, entries = Chain(getattr(records[0], stream)), []
    for record in records:
        body = type(record).FromString(record.SerializeToString())
        for field in (stream, "seq", "previous_hash"):
            body.ClearField(field)
        entries.append(chain.link(body.SerializeToString()))
    return [*entries, chain.seal(key)]


def find(records, kind, test=lambda event: True):
    """The first record after the opening with such an event, and the event."""
    return next(
        (record, getattr(event, kind))
        for record in records[1:]
        for event in record.events
        if event.HasField(kind) and test(getattr(event, kind))
    )


def save_key(folder):
    """Makes `KEY` the host key of a data folder."""
    pem = KEY._private.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (folder / "keys").mkdir(parents=True)
    (folder / "keys/host-0001.pem").write_bytes(pem)
