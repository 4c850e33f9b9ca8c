"""Signs a receipt for each accepted action."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from rentier.game.prompts_and_timeouts import TimedGame
from rentier.records.receipts import sign_together
from rentier.v1.play_pb2 import Outcome
from rentier.v1.receipt_pb2 import Claim


def sign(seated: Mapping[int, tuple[TimedGame, int]], outcomes: Sequence[Outcome | None]) -> list[bytes]:
    """One for each outcome; `seated` has the game and seat of each by its place, where it has them.

    A receipt signs all that its game has logged, so it must not be sent before that is durable.
    """
    receipts, batches = [b""] * len(outcomes), defaultdict(list)
    for number, (game, seat) in seated.items():
        outcome = outcomes[number]
        if not outcome or outcome.refusal_code or not (accepted := game.timing.accepted.find(seat, outcome.command_id)):
            continue
        claim = Claim.FromString(accepted[0])
        claim.game_id, (claim.seq, claim.hash) = game.id, game.head
        claim.seat, claim.command_id = seat, outcome.command_id
        # From the hash of a sealed bid's claim, a rival could find the bid by trying them all.
        goes_alone = claim.command.WhichOneof("kind") in ("bid", "pass")
        batches[game.key, number if goes_alone else None].append((number, claim.SerializeToString()))
    for (key, _), batch in batches.items():
        for (number, _), receipt in zip(batch, sign_together([claim for _, claim in batch], key), strict=True):
            receipts[number] = receipt
    return receipts
