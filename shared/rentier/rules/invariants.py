"""Checks what must be true of every position that the rules can reach."""

from collections.abc import Iterator
from itertools import chain, compress, count
from operator import or_

from rentier.rules.events import BANK
from rentier.rules.state import State
from rentier.rules.steps import Debt, Landing, LeaveJailAndMove, Step
from rentier.rules.wealth import pieces


def violations(state: State) -> Iterator[str]:
    """Each thing that is wrong with the position, as a clause."""
    return chain(_of_players(state), _of_holdings(state), _of_the_wait(state))


class InvariantCheck:
    """For one game. Few moves change the holdings, whose check is the slow part, so it remembers those that passed."""

    __slots__ = ("_passed",)

    def __init__(self) -> None:
        self._passed: object = None

    def first_violation(self, state: State) -> str | None:
        held = [(player.deeds, player.cards, player.kept, player.tower) for player in state.players]
        rest = held, state.city, state.houses, state.hotels, *state.unseen.values(), *state.bottom.values()
        if (state.owner, mortgaged := bytes(state.mortgaged), state.level, rest) == self._passed:
            return next(chain(_of_players(state), _of_the_wait(state)), None)
        if (violation := next(violations(state), None)) is None:
            self._passed = state.owner[:], mortgaged, state.level[:], rest
        return violation


def _of_the_wait(state: State) -> Iterator[str]:
    debt = state.top(Debt)
    if state.waiting == "debt" and (debt is None or state.players[debt.debtor].cash >= debt.amount):
        yield "the game waits for a debt that could be paid"
    if state.actor >= 0 and state.players[state.actor].out:
        yield "the game waits for a player who is out"
    if state.pot < 0:
        yield "the pot holds less than nothing"
    for claim in state.claims:
        if state.players[claim.owner].out or state.players[claim.debtor].out:
            yield "a claim has outlived one of its players"


def _of_players(state: State) -> Iterator[str]:
    for seat, player in enumerate(state.players):
        if player.cash < 0:
            yield f"{player.name} has less than no cash"
        if not 0 <= player.at < state.board.size:
            yield f"{player.name} is off the board"
        elif state.board.squares[player.at].kind == "go_to_jail" and not _is_cut_short(state, Landing(seat, player.at)):
            yield f"{player.name} rests on square {player.at}, which sends everyone to jail"
        if player.jailed and player.at != state.board.jail:
            yield f"{player.name} is jailed, but not on square {state.board.jail}"
        if player.jail_throws and not 0 < player.jail_throws <= _most_jail_throws(state, seat):
            yield f"{player.name} cannot have {player.jail_throws} failed throws in jail"
        if player.out and (player.cash or player.deeds or player.cards or player.kept or player.tower):
            yield f"{player.name} is out, but still holds something"
        if not 1 <= player.level <= max(state.edition.levels, 1):
            yield f"{player.name} cannot be at level {player.level}"


def _most_jail_throws(state: State, seat: int) -> int:
    player = state.players[seat]
    fined = player.out or (seat == state.turn and _is_cut_short(state, LeaveJailAndMove()))
    fined = fined or "sides" in state.edition.mechanics  # there the fine falls due a turn later (A8)
    return state.edition.jail_throws - (not fined) if player.jailed else 0


def _is_cut_short(state: State, step: Step) -> bool:
    """Whether this step is still to come, or somebody won before it could."""
    won = state.outcome is not None and state.outcome.reason == "goal"
    return won or step in state.pending


def _of_holdings(state: State) -> Iterator[str]:
    """Whatever this reads of the state that can change must be in what `InvariantCheck` remembers."""
    for seat, player in enumerate(state.players):
        if player.deeds != tuple([square for square, owner in enumerate(state.owner) if owner == seat]):
            yield f"the deeds of {player.name} are not those that the board shows"
    yield from state.rules.deed_violations(state)
    yield from _of_stock(state)


def deed_violations(state: State) -> Iterator[str]:
    for square in compress(count(), map(or_, state.level, state.mortgaged)):
        printed = state.board.squares[square]
        level, owner, group = state.level[square], state.owner[square], state.board.group[square]
        if state.mortgaged[square] and (owner == BANK or level):
            yield f"{printed.name} is mortgaged, but is built on or has no owner"
        if not level:
            continue
        if printed.kind != "street" or not 0 < level <= state.options.houses_per_hotel + 1:
            yield f"{printed.name} cannot have those buildings"
        elif owner == BANK or any(state.owner[street] != owner for street in group):
            yield f"{printed.name} is built on, but its group is not in one hand"
        elif any(state.level[street] < level - 1 for street in group):
            yield f"the group of {printed.name} is built unevenly"
        elif state.options.mortgage_needs_bare_group and any(state.mortgaged[street] for street in group):
            yield f"the group of {printed.name} is both built on and mortgaged"


def _of_stock(state: State) -> Iterator[str]:
    houses, hotels = map(sum, zip((0, 0), *(pieces(state, n) for n in compress(count(), state.level)), strict=True))
    for name, standing, in_bank, total in (
        ("houses", houses, state.houses, state.edition.houses),
        ("hotels", hotels, state.hotels, state.edition.hotels),
    ):
        if in_bank < 0 or standing + in_bank != total:
            yield f"{standing} {name} stand on the board, and the game has {total}"
    piles = (*state.unseen.values(), *state.bottom.values(), *(player.cards + player.kept for player in state.players))
    if sum(map(len, piles)) != len(state.board.cards) or state.board.cards.keys() != set(chain(*piles)):
        yield "a card is missing, or is in two places"
