"""Entering people into one tournament: who is new, and the record of each."""

from collections import Counter
from collections.abc import Iterator, Sequence

from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.placings import is_rated
from rentier.errors import ConflictError
from rentier.records.keys import Keyring
from rentier.tournament import entry_checks
from rentier.tournament.entry_checks import Applicant
from rentier.tournament.ratings import History, PastPlayers, history_key
from rentier.tournament.signup_matching import EntrantIndex, match, shared_name, updated_tags
from rentier.tournament.tags import Tagger
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.tournament_pb2 import Entered, TagsUpdated
from rentier.v1.tournament_service_pb2 import SignupMatch


class Entries:
    def __init__(self, state: TournamentState, keys: Keyring) -> None:
        self._state, self._keys, self._index = state, keys, EntrantIndex(state)

    def match(self, signups: Sequence[Signup], tagger: Tagger) -> list[SignupMatch]:
        return match(self._index, tagger, signups)

    def changes(self, order: Act.Enter, tagger: Tagger) -> tuple[list[Applicant], list[TagsUpdated]]:
        """Who is new, and who has another address or id.

        It takes the signups out of the act, whose record must stay small and hold no digest.
        """
        state, applicants, updates = self._state, dict[str, Applicant](), dict[str, TagsUpdated]()
        for signup, found in zip(order.signups, self.match(order.signups, tagger), strict=True):
            if found.doubt:
                raise ConflictError(found.doubt, "NAME_AMBIGUOUS")
            if not found.player_id:
                applicants.setdefault(found.name, Applicant.of(signup, found.name))
            elif update := updated_tags(state.entries[state.number_of[found.player_id]], signup, tagger):
                updates.setdefault(found.player_id, update)
        if applicants:
            entry_checks.require_room(state, len(applicants), by_themselves=False)
        for applicant in applicants.values():
            entry_checks.check_entrant(applicant.seat)
            entry_checks.require_fit(state, applicant.seat)
            if state.opening.admission.pseudonyms and not applicant.seat.bot:
                raise entry_checks.only_by_code()
        order.ClearField("signups")
        order.entered, order.updated = len(applicants), len(updates)
        return list(applicants.values()), list(updates.values())

    def records_of(
        self, applicants: Sequence[Applicant], secret: bytes, tagger: Tagger, history: History
    ) -> Iterator[Entered]:
        """Each must be applied to the tournament before the next is taken."""
        state = self._state
        self._index.update()
        coming, past = Counter(shared_name(each.seat.name) for each in applicants), dict[str, PastPlayers]()
        for applicant in applicants:
            entered = entry_checks.entry_of(state, applicant, secret, tagger.tags(applicant.background))
            if is_rated(state.opening):
                key, name = history_key(entered.entrant), shared_name(entered.entrant.name)
                namesakes = self._index.by_shared_name.get(name, ())
                players = past.get(key) or PastPlayers(
                    history.get(key, ()), self._keys, [state.entries[each] for each in namesakes]
                )
                if has_namesake := len(namesakes) + coming[name] > 1:
                    past[key] = players
                players.rate(entered, applicant.background or Signup(), state.id, has_namesake=has_namesake)
            yield entered
