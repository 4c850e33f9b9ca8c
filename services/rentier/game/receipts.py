"""Signs a receipt for each accepted action."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rentier.game.prompts_and_timeouts import TimedGame
from rentier.records.codec import command_message
from rentier.records.receipts import sign_together
from rentier.rules.commands import Bid, Pass
from rentier.v1.play_pb2 import Outcome
from rentier.v1.receipt_pb2 import Claim


def sign(seated: Mapping[int, tuple[TimedGame, int]], outcomes: Sequence[Outcome | None]) -> list[bytes]:
    """One for each outcome; `seated` has the game and seat of each by its place, where it has them.

    A receipt signs all that its game has logged, so it must not be sent before that is durable.
    """
    receipts, batches = [b""] * len(outcomes), defaultdict(list)
    for number, (game, seat) in seated.items():
        outcome = outcomes[number]
        if not outcome or outcome.refusal_code or not (accepted := game.timing.accepted[seat].get(outcome.command_id)):
            continue
        (command_seq, command), (seq, head) = accepted, game.head
        claim = Claim(
            game_id=game.id,
            seq=seq,
            hash=head,
            seat=seat,
            command_id=outcome.command_id,
            command=command_message(command),
            command_seq=command_seq,
        )
        # From the hash of a sealed bid's claim, a rival could find the bid by trying them all.
        batches[game.key, number if isinstance(command, Bid | Pass) else None].append((number, claim))
    for (key, _), batch in batches.items():
        signed = sign_together([claim.SerializeToString() for _, claim in batch], key)
        for (number, _), receipt in zip(batch, signed, strict=True):
            receipts[number] = receipt
    return receipts
