"""The board, the players and a deed, as a person at the table looks them up."""

from rentier.bots import View
from rentier.cli.playing.screen import say
from rentier.cli.terminal import say_table
from rentier.story import counted, listed


def say_board(view: View) -> None:
    rows: list[list[str | int]] = []
    for number, square in enumerate(view.squares):
        owner = view.owner(number)
        holder = "" if owner is None else ", ".join(filter(None, (view.players[owner].name, _condition(view, number))))
        here = ", ".join(player.name for player in view.players if player.at == number and not player.out)
        rows.append(
            [number, square.name, _group(view, number), square.price or "", view.rent(number) or "", holder, here]
        )
    say_table(["", "Square", "Group", "Price", "Rent", "Owner", "Here"], rows)
    say(f"The bank has {counted(view.bank_houses, 'house')} and {counted(view.bank_hotels, 'hotel')}.")


def say_players(view: View) -> None:
    for player in view.players:
        name = f"{player.name}{' (you)' if player is view.me else ''}"
        if player.out:
            say(f"{name} is out.")
            continue
        where = "in jail" if player.jailed else f"on {view.squares[player.at].name}"
        cards = f", with {counted(len(player.cards), 'jail card')}" if player.cards else ""
        say(f"{name} has {player.cash} in cash, is worth {player.worth}, and is {where}{cards}.")
        for group in dict.fromkeys(map(view.group, player.deeds)):
            held = [deed for deed in group if deed in player.deeds]
            names = [view.squares[deed].name + _bracketed(_condition(view, deed)) for deed in held]
            say(f"  {_group(view, group[0])}, {len(held)} of {len(group)}: {', '.join(names)}")


def say_deed(view: View, number: int) -> None:
    square = view.squares[number]
    if not view.group(number):
        say(f"{square.name} has no deed.")
        return
    say(deed_in_words(view, number))
    if (owner := view.owner(number)) is not None:
        say(f"  {view.players[owner].name} holds it{_bracketed(_condition(view, number))}.")
    rents = listed([str(rent) for rent in square.rents])
    if square.kind == "street":
        say(f"  From bare to a hotel its rents are {rents}. A building costs {square.house_price}.")
    else:
        say(f"  By the number held, its rent is {rents}{' times the throw' if square.kind == 'utility' else ''}.")
    say(f"  It can be mortgaged for {square.mortgage}.")


def deed_in_words(view: View, number: int) -> str:
    square, group = view.squares[number], view.group(number)
    owners = [owner for owner in map(view.owner, group) if owner is not None]
    shares = [
        f"{'you have' if seat == view.me.seat else f'{view.players[seat].name} has'} {owners.count(seat)}"
        for seat in dict.fromkeys(owners)
    ]
    held = f"Of the {len(group)} in its group {listed(shares) or 'none is sold'}."
    return f"{square.name} ({_group(view, number)}, price {square.price}). {held}"


def holding_in_words(view: View, number: int) -> str:
    square = view.squares[number]
    return f"{square.name} ({_group(view, number)}, price {square.price}{', mortgaged' * view.is_mortgaged(number)})"


def _group(view: View, number: int) -> str:
    return view.squares[number].group.replace("_", " ")


def _condition(view: View, number: int) -> str:
    built = view.buildings(number)
    if built > view.options.houses_per_hotel:
        return "hotel"
    return counted(built, "house") if built else "mortgaged" * view.is_mortgaged(number)


def _bracketed(words: str) -> str:
    return f" ({words})" if words else ""
