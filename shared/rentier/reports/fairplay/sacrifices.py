"""Finds needless sales and mortgages, which spare a rival rent or hasten a bankruptcy."""

from collections import defaultdict
from typing import NamedTuple

from rentier.reports.fairplay.appraisal import is_near_the_goal
from rentier.reports.fairplay.observations import Observations, rivals_of
from rentier.reports.fairplay.summary import Interest
from rentier.rules.events import BANK
from rentier.rules.state import State
from rentier.rules.wealth import means

# The rounds for which a sacrifice is held to have a part in a bankruptcy.
_RECENT_ROUNDS = 5


class _Raised(NamedTuple):
    seq: int
    cost: float
    sentence: str
    rivals: dict[Interest, list[int]]
    by_selling: bool


class Sacrifices:
    """Raising cash is a sacrifice if the player is not pressed, and puts it to no use before their next turn."""

    def __init__(self, state: State, seen: Observations) -> None:
        self._state, self._seen = state, seen
        self._money = seen.money.rough
        self._unspent: dict[int, list[_Raised]] = {}
        self._latest: dict[int, tuple[int, int]] = {}
        self._lost: defaultdict[int, float] = defaultdict(float)
        least, most = len(state.edition.dice), sum(state.edition.dice)
        unlikely = (most - least + 2) // 4
        self._throws: dict[Interest, range] = {
            "near": range(least, most + 1),
            "due": range(least + unlikely, most - unlikely + 1),
        }

    def raising(self, seat: int, square: int, verb: str, seq: int) -> None:
        """Call it before the record is played. `verb` is the command's stored name."""
        state, board = self._state, self._state.board
        is_theirs = 0 <= square < board.size and state.owner[square] == seat != BANK
        if not is_theirs or state.waiting not in ("roll", "end") or state.players[seat].cash < state.options.jail_fine:
            return
        if is_near_the_goal(state, seat) or any(claim.debtor == seat for claim in state.claims):
            return
        printed, dice = board.squares[square], state.edition.dice
        if verb == "mortgage":
            rent = state.rules.rent(state, square, (sum(dice) + len(dice)) // 2)
            did, cost = "mortgaged", float(board.interest[square] + rent)
        else:
            own = [street for street in board.group[square] if state.owner[street] == seat]
            pieces = 1 if verb == "sell" else sum(state.level[street] for street in own)
            did, cost = "sold buildings on", pieces * printed.house_price / 2
        cash = self._money(state.players[seat].cash)
        sentence = f"{self._seen.names[seat]}, with {cash} in cash and no debt, {did} {printed.name}"
        steps = {rival: (square - state.players[rival].at) % board.size for rival in rivals_of(state, seat)}
        rivals = {how: [rival for rival in steps if steps[rival] in throws] for how, throws in self._throws.items()}
        rivals["present"] = list(steps)
        self._unspent.setdefault(seat, []).append(_Raised(seq, cost, sentence, rivals, verb != "mortgage"))

    def spent(self, seat: int, on_buildings: bool) -> None:
        """Selling buildings to buy buildings only burns money."""
        self._unspent[seat] = [each for each in self._unspent.get(seat, ()) if on_buildings and each.by_selling]

    def settle(self, seat: int) -> None:
        """Call it when the player's turn begins, or they go out."""
        seen = self._seen
        for seq, cost, sentence, rivals, _ in self._unspent.pop(seat, ()):
            seen.choice(seat, "sacrifice", 0, cost, rivals)
            self._latest[seat] = self._state.round, seq
            self._lost[seat] += cost
            near = rivals["near"]
            for rival in rivals["present"]:
                ending = f", with {seen.names[rival]} {'one throw away' if rival in near else 'in the game'}."
                seen.favour(seat, rival, "sacrifice", cost * (rival in near), seq, sentence + ending)

    def going_bankrupt(self, seat: int, creditor: int, seq: int) -> None:
        """Call it before the record is played."""
        self.settle(seat)
        round_, earlier = self._latest.get(seat, (0, 0))
        if creditor != BANK and earlier and self._state.round - round_ <= _RECENT_ROUNDS:
            names, estate = self._seen.names, means(self._state, seat)
            sentence = (
                f"{names[seat]} went bankrupt to {names[creditor]} with means of {self._money(estate)}, "
                f"soon after raising cash that they did not need (record {earlier})."
            )
            self._seen.favour(seat, creditor, "sacrifice", min(estate, self._lost[seat]), seq, sentence)

    def occasions(self, seat: int, occasion: float, together: dict[int, float]) -> None:
        """A rival is within a throw of any one deed for a share of the time that follows from the board's size."""
        self._seen.choice(seat, "sacrifice", occasion, 0, {})
        for rival, shared in together.items():
            self._seen.occasion(seat, "sacrifice", rival, "present", shared)
            for how, throws in self._throws.items():
                share = min(1.0, len(throws) / self._state.board.size)
                self._seen.occasion(seat, "sacrifice", rival, how, shared * share)
