"""The game's side of an auction. The auction service judges the answers, and its records say which it took."""

from collections.abc import Iterable, Sequence

from rentier.records.mapping import from_message
from rentier.rules.bidding import Bidding
from rentier.rules.commands import Answer
from rentier.v1.auction_pb2 import Submission
from rentier.v1.auction_service_pb2 import SubmitRequest
from rentier.v1.game_pb2 import Lapse

# Keeps a player's ids apart from the host's. With the id of their own default, a player could have it ignored.
_FROM_A_PLAYER = "p:"


def submission_of(
    game_id: str, number: int, answers: Sequence[Answer], lapses: Iterable[Lapse], first: int = 0
) -> SubmitRequest:
    """The host's answers, for its bots and as defaults. `first` is how many answers came before them."""
    by_seat = {lapse.seat: lapse for lapse in lapses}
    request = SubmitRequest(game_id=game_id, number=number)
    for index, answer in enumerate(answers, start=first):
        lapse = by_seat.get(answer.seat) if answer.amount is None else None
        fields = {"seat": answer.seat, "amount": answer.amount}
        request.submissions.append(Submission(command_id=f"{number}.{index}", answer=fields, lapse=lapse))
    return request


def players_id(taken: Submission) -> str:
    """The command id that a player sent with it. Empty if the answer is the host's."""
    return taken.command_id.removeprefix(_FROM_A_PLAYER) if taken.command_id.startswith(_FROM_A_PLAYER) else ""


class HostedAuction:
    """An auction with outside players, as far as its records have been read. `seq` is the record that opened it."""

    def __init__(self, game_id: str, bidding: Bidding, seq: int) -> None:
        self.game_id, self.bidding, self.seq = game_id, bidding.copy(), seq
        self.sealed = bidding.terms.sealed
        self.answers: list[Answer] = []
        self._spoken_for: set[int] = set()

    def take(self, taken: Submission) -> Answer:
        answer = from_message(Answer, taken.answer)
        self.bidding.take(answer)
        self.answers.append(answer)
        if not self.sealed:
            self._spoken_for.clear()
        return answer

    def unanswered(self) -> list[int]:
        """Those who are awaited, less those for whom the host has an answer on its way."""
        return [seat for seat in self.bidding.awaited() if seat not in self._spoken_for]

    def from_the_host(self, answers: Sequence[Answer], lapses: Iterable[Lapse]) -> SubmitRequest:
        """In an open auction they count only if no other answer comes first. If one does, the bots are asked again."""
        self._spoken_for.update(answer.seat for answer in answers)
        request = submission_of(self.game_id, self.bidding.terms.number, answers, lapses, len(self.answers))
        if not self.sealed:
            request.after = len(self.answers)
        return request

    def from_a_player(self, answer: Answer, command_id: str, failure: Lapse | None) -> SubmitRequest:
        fields = {"seat": answer.seat, "amount": answer.amount}
        lapse = failure if answer.amount is None else None
        submission = Submission(command_id=_FROM_A_PLAYER + command_id, answer=fields, lapse=lapse)
        return SubmitRequest(game_id=self.game_id, number=self.bidding.terms.number, submissions=[submission])
