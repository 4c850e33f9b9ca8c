"""The board, the players and a deed, as a person at the table looks them up."""

from collections import Counter

from rentier.bots import View
from rentier.platform.console import say_table
from rentier.reports.story.money import cell_of
from rentier.reports.story.pieces import pieces_of
from rentier.reports.story.scene import deed_in_words, table_in_words
from rentier.reports.story.squares import purpose_of
from rentier.rules.narrator import Narrator
from rentier.rules.state import State
from rentier.text.words import counted, listed
from rentier.tools.terminal.screen import say, say_lines


def say_board(view: View, narrator: Narrator) -> None:
    rows: list[list[str | int]] = []
    fortunes, pieces = view.fortunes, pieces_of(view)
    for number, square in enumerate(view.squares):
        owner = view.owner(number)
        owned = ("" if owner is None else view.players[owner].name, pieces.condition_in_table(number))
        holder = ", ".join(filter(None, owned))
        here = ", ".join(player.name for player in view.players if player.at == number and not player.out)
        sums = [cell_of(view.edition, units) if units else "" for units in (square.price, view.rent(number))]
        name, figures = square.name + " *" * (number in fortunes), pieces.figures(number).values()
        rows.append([number, name, _group(view, number), *sums, *figures, holder, here])
    say_table(["", "Square", "Group", "Price", "Rent", *pieces.figures(0), "Owner", "Here"], rows)
    if fortunes:
        say("* A card waits there for the first visitor.")
    say_lines(table_in_words(view, narrator))


def say_players(state: State, view: View, narrator: Narrator) -> None:
    amount, pieces = view.edition.amount, pieces_of(view)
    for player in view.players:
        name = f"{player.name}{' (you)' if player is view.me else ''}"
        if player.out:
            say(f"{name} is out.")
            continue
        where = "in jail" if player.jailed else f"on {view.squares[player.at].name}"
        where += bracketed(", ".join(state.tags(player.seat)))
        kinds = Counter(map(narrator.held, (*player.cards, *player.kept)))
        cards = f", with {listed([counted(count, kind) for kind, count in kinds.items()])}" if kinds else ""
        worth = "" if "first_broke" in view.edition.mechanics else f" is worth {amount(player.worth)},"
        say(f"{name} has {amount(player.cash)} in cash,{worth} and is {where}{cards}.")
        say_lines(f"  {line}" for line in pieces.of_player(player))
        for group in dict.fromkeys(map(view.group, player.deeds)):
            held = [deed for deed in group if deed in player.deeds]
            names = [view.squares[deed].name + bracketed(pieces.condition(deed)) for deed in held]
            say(f"  {_group(view, group[0])}, {len(held)} of {len(group)}: {', '.join(names)}")


def say_deed(view: View, number: int) -> None:
    square, pieces = view.squares[number], pieces_of(view)
    if not view.group(number):
        say(f"{square.name} has no deed. {purpose_of(view.edition, view.options, square)}")
        return
    say(deed_in_words(view, view.me.seat, number))
    if (owner := view.owner(number)) is not None:
        say(f"  {view.players[owner].name} holds it{bracketed(pieces.condition(number))}.")
    say_lines(f"  {line}" for line in pieces.printed(number))


def holding_in_words(view: View, number: int) -> str:
    square = view.squares[number]
    facts = [_group(view, number), f"price {view.edition.amount(square.price)}", pieces_of(view).condition(number)]
    return square.name + bracketed(", ".join(filter(None, facts)))


def _group(view: View, number: int) -> str:
    return view.squares[number].group.replace("_", " ")


def bracketed(words: str) -> str:
    return f" ({words})" if words else ""
