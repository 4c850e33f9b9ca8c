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
from rentier.tournament.signup_matching import EntrantIndex, match, shared_name
from rentier.tournament.tags import Tagger
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.tournament_pb2 import Entered
from rentier.v1.tournament_service_pb2 import SignupMatch


class Entries:
    def __init__(self, state: TournamentState, keys: Keyring) -> None:
        self._state, self._keys, self._index = state, keys, EntrantIndex(state)

    def match(self, signups: Sequence[Signup], tagger: Tagger) -> list[SignupMatch]:
        return match(self._index, tagger, signups)

    def newcomers(self, order: Act.Enter, tagger: Tagger) -> list[Applicant]:
        """Takes the list out of the act, whose record must stay small and hold no digest."""
        state, applicants = self._state, dict[str, Applicant]()
        for signup, found in zip(order.signups, self.match(order.signups, tagger), strict=True):
            if found.doubt:
                raise ConflictError(found.doubt, "NAME_AMBIGUOUS")
            if not found.player_id:
                applicants.setdefault(found.name, Applicant.of(signup, found.name))
        if applicants:
            entry_checks.require_room(state, len(applicants), by_themselves=False)
        for applicant in applicants.values():
            entry_checks.check_entrant(applicant.seat)
            entry_checks.require_fit(state, applicant.seat)
            if state.opening.admission.pseudonyms and not applicant.seat.bot:
                raise entry_checks.only_by_code()
        order.ClearField("signups")
        order.entered = len(applicants)
        return list(applicants.values())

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
