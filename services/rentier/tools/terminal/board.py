"""The board, the players and a deed, as a person at the table looks them up."""

from collections import Counter

from rentier.bots import View
from rentier.platform.console import say_table
from rentier.reports.story.money import cell_of
from rentier.reports.story.scene import condition_of, deed_in_words, table_in_words
from rentier.rules.edition import one
from rentier.rules.narrator import Narrator
from rentier.rules.state import State
from rentier.text.words import counted, listed
from rentier.tools.terminal.screen import say, say_lines


def say_board(view: View, narrator: Narrator) -> None:
    rows: list[list[str | int]] = []
    fortunes = view.fortunes
    for number, square in enumerate(view.squares):
        owner = view.owner(number)
        holder = (
            "" if owner is None else ", ".join(filter(None, (view.players[owner].name, condition_of(view, number))))
        )
        here = ", ".join(player.name for player in view.players if player.at == number and not player.out)
        sums = [cell_of(view.edition, units) if units else "" for units in (square.price, view.rent(number))]
        rows.append([number, square.name + " *" * (number in fortunes), _group(view, number), *sums, holder, here])
    say_table(["", "Square", "Group", "Price", "Rent", "Owner", "Here"], rows)
    if fortunes:
        say("* A card waits there for the first visitor.")
    say_lines(table_in_words(view, narrator))


def say_players(state: State, view: View, narrator: Narrator) -> None:
    amount = view.edition.amount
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
        for group in dict.fromkeys(map(view.group, player.deeds)):
            held = [deed for deed in group if deed in player.deeds]
            names = [view.squares[deed].name + bracketed(condition_of(view, deed)) for deed in held]
            say(f"  {_group(view, group[0])}, {len(held)} of {len(group)}: {', '.join(names)}")


def say_deed(view: View, number: int) -> None:
    square = view.squares[number]
    if not view.group(number):
        say(f"{square.name} has no deed.")
        return
    say(deed_in_words(view, view.me.seat, number))
    if (owner := view.owner(number)) is not None:
        say(f"  {view.players[owner].name} holds it{bracketed(condition_of(view, number))}.")
    amount, has_deals = view.edition.amount, "no_deals" not in view.edition.mechanics
    rents = [amount(rent) for rent in square.rents]
    if square.kind != "street":
        say(f"  By the number held, its rent is {listed(rents)}{' times the throw' * (square.kind == 'utility')}.")
    elif has_deals:
        rents, hotel = [*rents[: view.options.houses_per_hotel + 1], rents[-1]], one(view.edition.piece_name("hotel"))
        say(f"  From bare to {hotel} its rents are {listed(rents)}. A building costs {amount(square.house_price)}.")
    else:
        say(f"  Its rent is {rents[0]}, or {amount(2 * square.rents[0])} with its whole group.")
    if has_deals:
        say(f"  It can be mortgaged for {amount(square.mortgage)}.")


def holding_in_words(view: View, number: int) -> str:
    square = view.squares[number]
    price = view.edition.amount(square.price)
    return f"{square.name} ({_group(view, number)}, price {price}{', mortgaged' * view.is_mortgaged(number)})"


def _group(view: View, number: int) -> str:
    return view.squares[number].group.replace("_", " ")


def bracketed(words: str) -> str:
    return f" ({words})" if words else ""
