"""Reading the commands that name players, a side or a piece. Each reader is given the text after the verb."""

from collections.abc import Callable, Mapping, Sequence
from difflib import get_close_matches

from rentier.bots import View
from rentier.errors import InputError
from rentier.rules import commands as c
from rentier.rules.kinds import SIDES
from rentier.rules.wording import MenuItem
from rentier.text.words import fold
from rentier.tools.terminal.names import example, is_part_of, pick, read_square


def _read_target(text: str, view: View, items: Sequence[MenuItem]) -> c.Target:
    if not text:
        raise InputError(f"Say whom, such as: target {_a_rival(view)}.")
    return c.Target(pick(text, {rival.seat: rival.name for rival in view.rivals}, "rival"))


def _read_swap(text: str, view: View, items: Sequence[MenuItem]) -> c.Swap:
    """One name is the rival whom the player swaps with."""
    names = {player.seat: player.name for player in view.players if not player.out}
    if not is_part_of(text, names):
        text = text.removeprefix("with ").removeprefix("between ")
    if not text:
        two = ", or name two players" * ("swap_die" in view.edition.mechanics)
        raise InputError(f"Say with whom, such as: swap {_a_rival(view)}{two}.")
    if is_part_of(text, names) or " " not in text:
        rivals = {rival.seat: rival.name for rival in view.rivals}
        return c.Swap(*sorted((view.me.seat, pick(text, rivals, "rival"))))
    first, second = _split_after(text, names, ("and ", "with "))
    return c.Swap(*sorted((pick(first, names, "player"), pick(second, names, "player"))))


def _read_join(text: str, view: View, items: Sequence[MenuItem]) -> c.Join:
    if not text:
        raise InputError(f"Type {', or '.join(f'join {side}' for side in SIDES)}.")
    return c.Join(SIDES[pick(text, dict(enumerate(SIDES)), "side")])


def _read_construct(text: str, view: View, items: Sequence[MenuItem]) -> c.Construct:
    """The piece may be left out where only one is on offer for the district."""
    pieces, text = view.edition.pieces, text.replace("_", " ")
    names = {number: piece.name for number, piece in enumerate(pieces)}
    offered = [item.command for item in items if isinstance(item.command, c.Construct)]
    usual = next((x.name for x in pieces if not offered or x.id == offered[0].piece), "PIECE")
    hint = f"Say what and where, such as: construct {fold(usual)} {offered[0].square if offered else example(view)}."
    if not text or any(fold(name).startswith(text) for name in names.values()):
        raise InputError(hint)
    deeds = {number: square.name for number, square in enumerate(view.squares) if view.group(number)}
    if " " in text and not is_part_of(text, deeds):
        what, where = _split_after(text, names, ("on ",))
        if not is_part_of(what, names) and not get_close_matches(what, " ".join(names.values()).split()):
            raise InputError(f"There is no piece {what!r}. They are: {', '.join(names.values())}.")
        return c.Construct(pieces[pick(what, names, "piece")].id, read_square(where, view))
    square = read_square(text, view)
    if len(there := [command for command in offered if command.square == square]) != 1:
        raise InputError(hint)
    return there[0]


def _split_after(text: str, names: Mapping[int, str], joiners: Sequence[str]) -> tuple[str, str]:
    """After the most words that are a part of one of the names, or else after the first word."""
    first, _, rest = text.partition(" ")
    while " " in rest and is_part_of(longer := f"{first} {rest.partition(' ')[0]}", names):
        first, rest = longer, rest.partition(" ")[2]
    return first, next((rest.removeprefix(word) for word in joiners if rest.startswith(word)), rest)


def _a_rival(view: View) -> str:
    return next((fold(rival.name) for rival in view.rivals), "NAME")


READERS: dict[type[c.Command], Callable[[str, View, Sequence[MenuItem]], c.Command]] = {
    c.Target: _read_target,
    c.Swap: _read_swap,
    c.Join: _read_join,
    c.Construct: _read_construct,
}
