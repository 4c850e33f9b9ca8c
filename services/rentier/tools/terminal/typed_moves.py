"""Reading a move that is typed in words. What cannot be understood is an `InputError`."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from fractions import Fraction
from typing import Any

from rentier.bots import View
from rentier.errors import InputError
from rentier.rules import Edition
from rentier.rules import commands as c
from rentier.rules.assembly import assemble
from rentier.rules.commands import Bundle, Command
from rentier.rules.mechanics import in_play
from rentier.rules.wording import MenuItem
from rentier.text.words import fold
from rentier.tools.terminal.names import example, pick, read_number, read_square
from rentier.tools.terminal.typed_subjects import READERS

_OF_THE_HOST = (c.CloseAuction, c.TimeUp, c.Fine)
_ON_A_DEED = (c.Build, c.Sell, c.SellGroup, c.Mortgage, c.Redeem, c.Demolish)
VERBS: dict[str, type[Any]] = {verb: kind for kind, verb in c.VERBS.items() if kind not in _OF_THE_HOST}
VERBS |= {"throw": c.Roll, "card": c.UseCard, "c": VERBS["claim"]}
_THOUSANDS = re.compile(r"(?<![#0-9])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
_SCALES = {"": 1, "k": 10**3, "m": 10**6}


def verbs_of(view: View) -> list[str]:
    """Those of `VERBS` that this game's rules have."""
    rulings = assemble(in_play(view.edition, view.options)).rulings
    return [verb for verb, kind in VERBS.items() if kind in rulings]


def offer_usage(view: View | None) -> str:
    sides = f"{example(view)}, 50 for {example(view, 2)}, card"
    return f"offer PLAYER WHAT YOU GIVE for WHAT YOU GET, such as: offer trader {sides}"


def read_move(verb: str, rest: str, view: View, items: Sequence[MenuItem]) -> Command:
    """`verb` is one of `VERBS`, `rest` has been folded, and `items` are those of the menu in hand."""
    if f"{verb}-{rest}" in verbs_of(view):
        verb, rest = f"{verb}-{rest}", ""
    kind: type[Command] = VERBS[verb]
    if kind in (*_ON_A_DEED, c.Bid, c.Offer) and "no_deals" in view.edition.mechanics:
        raise InputError("This game has no auctions, buildings, mortgages or trades.")
    if verb not in verbs_of(view) and not any(type(item.command) is kind for item in items):
        instead = " Type press, and then construct." * (kind is c.Build and "construct" in verbs_of(view))
        raise InputError(f"These rules have no {c.VERBS[kind]}.{instead}")
    if kind in READERS:
        return READERS[kind](rest, view, items)
    if issubclass(kind, _ON_A_DEED):
        if not rest:
            raise InputError(f"Say where, such as: {verb} {example(view)}.")
        return kind(read_square(rest, view))
    if kind is c.Bid:
        if (amount := _read_sum(_without_commas_in_sums(rest), view.edition)) is None:
            sample = 3 * view.edition.bid_step or 120
            meaning = f" for {view.edition.amount(sample)}" * (view.edition.money_times > 1)
            raise InputError(f"Say how much, such as: bid {sample}{meaning}.")
        return c.Bid(amount)
    if kind is c.Offer:
        return _read_offer(rest, view)
    if kind is c.Play and "towers" in view.edition.mechanics and (rest or view.waiting in ("roll", "end")):
        return _read_card(rest, view, [item for item in items if type(item.command) is kind])
    if fields(kind) and kind is not c.Accept:
        return _read_item(verb, rest, view, [item for item in items if type(item.command) is kind])
    if rest:
        raise InputError(f"Type just {verb}, with nothing after it.")
    return kind()


def _read_sum(text: str, edition: Edition) -> int | None:
    """A bare number is in plain units. With k, M or the edition's sign for money, it is as the board shows it."""
    if (plain := read_number(text)) is not None:
        return plain
    before, _, after = (re.escape(part.strip()) for part in fold(edition.money).partition("{}"))
    # A point needs a k or an M, since some people write a thousand as 1.000.
    figure = r"([0-9]{1,15}(?:\.[0-9]{1,6}(?= ?[km]))?) ?([km]?)"
    if not (shown := re.fullmatch(f"(?:{before} ?)?{figure}(?: ?{after})?", text)):
        return None
    units = Fraction(shown[1]) * _SCALES[shown[2]] / max(1, edition.money_times)
    if units.denominator != 1:
        raise InputError(f"Sums go in steps of {edition.amount(1)}.")
    return units.numerator


def _without_commas_in_sums(text: str) -> str:
    return _THOUSANDS.sub(lambda found: found[0].replace(",", ""), text)


def _read_card(text: str, view: View, items: Sequence[MenuItem]) -> Command:
    """By any part of its label, or of its text. For one that is not offered, the rules will say why."""
    if not text:
        raise InputError("Say which card, by a part of its text." if view.me.kept else "You have no card to play.")
    if len(labelled := [item for item in items if text in fold(item.label)]) == 1:
        return labelled[0].command
    cards = {card.text or card.id: card.id for card in view.edition.cards if card.id in view.me.kept}
    return c.Play(
        list(cards.values())[pick(text, dict(enumerate(f'"{each}"' for each in cards)), "card of yours with")]
    )


def _read_item(verb: str, text: str, view: View, items: Sequence[MenuItem]) -> Command:
    """By the number or the name of its square, or if it has none, by any part of its label."""
    if not items:
        raise InputError(f"You have nothing to {verb} now.")
    if not text and len(items) > 1:
        part = fold(_name_of(items[0], view)).strip('".').partition(":")[0]
        raise InputError(f"Say which, by a part of its name, such as: {verb} {part}.")
    number = read_number(text.removeprefix("#"))
    if number is not None and len(there := [item for item in items if item.square == number]) == 1:
        return there[0].command
    uses = Counter(_name_of(item, view) for item in items)
    if any(item.square is not None for item in items) and text not in map(fold, uses):
        # Or "go" would be taken for a part of "Go to Jail".
        for square in (square for square in view.squares if fold(square.name) == text):
            raise InputError(f"You cannot {verb} {square.name} now.")
    names = [(name := _name_of(item, view)) + f" #{item.square}" * (uses[name] > 1) for item in items]
    return items[pick(text, dict(enumerate(names)), "choice")].command


def _name_of(item: MenuItem, view: View) -> str:
    return item.label.partition(" ")[2] if item.square is None else view.squares[item.square].name


def _read_offer(text: str, view: View) -> c.Offer:
    rivals = {rival.seat: rival.name for rival in view.rivals}
    # A name may hold spaces, or even the word "for".
    whole = [name for name in map(fold, rivals.values()) if text.startswith(f"{name} ")]
    name = max(whole, key=len, default=text.partition(" ")[0])
    sides = re.split(r"\bfor\b", text.removeprefix(name))
    if len(sides) != 2:
        raise InputError(f"Type {offer_usage(view)}.")
    return c.Offer(pick(name, rivals, "rival"), _read_bundle(sides[0], view), _read_bundle(sides[1], view))


def _read_bundle(text: str, view: View) -> Bundle:
    deeds, cards, cash = set(), 0, 0
    for part in map(str.strip, re.split(r"[,+]|\band\b", _without_commas_in_sums(text))):
        if (amount := _read_sum(part, view.edition)) is not None:
            cash += amount
        elif part in ("card", "jail card"):
            cards += 1
        elif part not in ("", "nothing"):
            deeds.add(read_square(part, view))
    return Bundle(deeds, cards, cash)
