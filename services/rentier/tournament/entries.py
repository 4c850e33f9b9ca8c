"""Enters people into one tournament: finds who is new, and makes their records."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from rentier.domain.tournament import TournamentState
from rentier.domain.tournament.placings import is_rated
from rentier.errors import ConflictError
from rentier.platform.slices import Steps
from rentier.records.keys import Keyring
from rentier.tournament import entry_checks
from rentier.tournament.entry_checks import NewEntrant
from rentier.tournament.ratings import History, PastPlayers, history_key
from rentier.tournament.signup_matching import EntrantIndex, matching, shared_name, updated_tags
from rentier.tournament.tags import Tagger
from rentier.v1.act_pb2 import Act, Signup
from rentier.v1.tournament_pb2 import Entered, TagsUpdated
from rentier.v1.tournament_service_pb2 import SignupMatch


class EntrantAdmission:
    def __init__(self, state: TournamentState, keys: Keyring) -> None:
        self._state, self._keys, self._index = state, keys, EntrantIndex(state)

    def matching(self, signups: Sequence[Signup], tagger: Tagger) -> Steps[list[SignupMatch]]:
        return matching(self._index, tagger, signups)

    def changes(self, enter: Act.Enter, tagger: Tagger) -> Steps[tuple[list[NewEntrant], list[TagsUpdated]]]:
        """Who is new, and who has another address or id.

        It takes the signups out of the act, whose record must stay small and hold no digest.
        """
        state, entrants, updates = self._state, dict[str, NewEntrant](), dict[str, TagsUpdated]()
        for signup, found in zip(enter.signups, (yield from self.matching(enter.signups, tagger)), strict=True):
            if found.doubt:
                raise ConflictError(found.doubt, "NAME_AMBIGUOUS")
            if not found.player_id:
                entrants.setdefault(found.name, NewEntrant.of(signup, found.name))
            elif update := updated_tags(state.entries[state.number_of[found.player_id]], signup, tagger):
                updates.setdefault(found.player_id, update)
            yield
        if entrants:
            entry_checks.require_room(state, len(entrants), by_themselves=False)
        for entrant in entrants.values():
            entry_checks.check_entrant(entrant.seat)
            entry_checks.require_fit(state, entrant.seat)
            if state.opening.admission.pseudonyms and not entrant.seat.bot:
                raise entry_checks.only_by_code()
            yield
        enter.ClearField("signups")
        enter.entered, enter.updated = len(entrants), len(updates)
        return list(entrants.values()), list(updates.values())

    def update_index(self) -> None:
        """Does now what the next match or entry would have to do for all who have entered since the last."""
        self._index.update()

    def admitting(
        self,
        entrants: Sequence[NewEntrant],
        secret: bytes,
        tagger: Tagger,
        history: History,
        record: Callable[[Entered], object],
    ) -> Iterator[None]:
        """Enters them a step at a time. `record` must apply each entry to the tournament."""
        state, coming, past = self._state, Counter[str](), dict[str, PastPlayers]()
        for entrant in entrants:
            coming[shared_name(entrant.seat.name)] += 1
            yield
        for entrant in entrants:
            self._index.update()
            entered = entry_checks.entry_of(state, entrant, secret, tagger.tags(entrant.background))
            if is_rated(state.opening):
                key, name = history_key(entered.entrant), shared_name(entered.entrant.name)
                namesakes = self._index.by_shared_name.get(name, ())
                players = past.get(key) or PastPlayers(
                    history.get(key, ()), self._keys, [state.entries[each] for each in namesakes]
                )
                if has_namesake := len(namesakes) + coming[name] > 1:
                    past[key] = players
                players.rate(entered, entrant.background or Signup(), state.id, has_namesake=has_namesake)
            record(entered)
            yield
