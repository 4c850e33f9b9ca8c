"""Finds an entrant's rating from earlier tournaments. Namesakes keep their own, and an unclear case starts afresh."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from rentier.records.keys import Keyring
from rentier.text.words import fold
from rentier.tournament.signup_matching import shared_name
from rentier.tournament.tags import Tagger, Tags
from rentier.v1.act_pb2 import Signup
from rentier.v1.game_pb2 import Seat
from rentier.v1.tournament_pb2 import Entered, Rating


class RatingChange(NamedTuple):
    """What an entrant brought to a tournament, and what they left it with."""

    before: Rating
    after: Rating


def current_ratings(changes: Iterable[tuple[str, RatingChange]]) -> dict[str, Rating]:
    """By rating key, from changes that are oldest first.

    Tournaments that overlap start from the same rating. The change of each is applied, so that neither is lost.
    """
    ratings: dict[str, Rating] = {}
    for key, (before, after) in changes:
        now = ratings.get(key, before)
        together = Rating(mu=now.mu + after.mu - before.mu, sigma=now.sigma * after.sigma / before.sigma)
        ratings[key] = after if now == before else together
    return ratings


class PastEntry(NamedTuple):
    """An entry in another rated tournament. `change` is None while that goes on."""

    tournament_id: str
    host_key: bytes
    folded_name: str
    tags: Tags
    rating_key: str
    change: RatingChange | None


History = Mapping[str, Sequence[PastEntry]]
"""By `history_key`, oldest first."""


def history_key(seat: Seat) -> str:
    """Whoever the organiser enters is sought by name. A player with an account cannot take that name's rating."""
    return f"id {seat.player_id}" if _has_an_account(seat) else f"name {shared_name(seat.name)}"


def rating_key(entered: Entered) -> str:
    """The same for all entries of one person."""
    seat = entered.entrant
    return entered.rating_key or (history_key(seat) if _has_an_account(seat) else f"name {fold(seat.name)}")


def _has_an_account(seat: Seat) -> bool:
    return bool(seat.player_id) and not (seat.player_id[0] == "p" and seat.player_id[1:].isdigit())


class PastPlayers:
    """The people of one name who have played before. Each is carried on by one entrant at most."""

    def __init__(self, entries: Sequence[PastEntry], keys: Keyring, entered: Sequence[Entered]) -> None:
        self._in_use = set(map(rating_key, entered))
        self._ratings = current_ratings((each.rating_key, each.change) for each in entries if each.change)
        self._people = {each.rating_key for each in entries}
        host_keys = {each.tournament_id: each.host_key for each in entries}
        self._taggers = {id_: Tagger(key, id_) for id_, public in host_keys.items() if (key := keys.find(public))}
        readable = [each for each in entries if each.tournament_id in self._taggers]
        self._by_tag = {tag: each.rating_key for each in readable for tag in each.tags if tag}
        self._with_an_address = {each.rating_key for each in readable if each.tags.address}
        self._with_an_id = {each.rating_key for each in readable if each.tags.id}
        tagged = self._with_an_address | self._with_an_id
        self._untagged = {each.folded_name: each.rating_key for each in entries if each.rating_key not in tagged}

    def rate(self, entered: Entered, signup: Signup, tournament_id: str, *, has_namesake: bool) -> None:
        """Gives an entry its rating key, and the rating that goes with it."""
        seat, usual = entered.entrant, rating_key(entered)
        key = usual if _has_an_account(seat) else self._person(seat, signup, has_namesake)
        if key is None:
            is_free = usual not in self._people and usual not in self._in_use
            is_tagged = bool(entered.address_tag or entered.id_tag)
            key = usual if is_free and not is_tagged else f"entrant {tournament_id} {seat.player_id}"
        self._in_use.add(key)
        entered.rating_key = "" if key == usual else key
        if key in self._ratings:
            entered.rating.CopyFrom(self._ratings[key])

    def _person(self, seat: Seat, signup: Signup, has_namesake: bool) -> str | None:
        has_address, has_id = bool(signup.address_digest), bool(signup.id_digest) and not signup.id_is_serial
        tags = [tagger.tags(signup) for tagger in reversed(self._taggers.values())]
        found = [self._by_tag.get(each.address) for each in tags]
        if has_id:
            found += [self._by_tag.get(each.id) for each in tags]
        if not (signup.address_digest or signup.id_digest):
            found.append(self._untagged.get(fold(seat.name)))
        if not has_namesake and fold(seat.name) == shared_name(seat.name):
            others = (self._with_an_address if has_address else set()) | (self._with_an_id if has_id else set())
            left = self._people - others
            found += left if len(left) == 1 else []
        return next((key for key in found if key and key not in self._in_use), None)
