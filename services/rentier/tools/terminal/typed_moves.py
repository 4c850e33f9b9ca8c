"""Reading a move that is typed in words. What cannot be understood is an `InputError`."""

import re
from collections import Counter
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from fractions import Fraction

from rentier.bots import View
from rentier.errors import InputError
from rentier.reports.story import Narrator, one
from rentier.rules import Edition
from rentier.rules import commands as c
from rentier.rules.commands import Bundle, Command
from rentier.text.words import fold, listed

_BARE: dict[str, Callable[[], Command]] = {
    "roll": c.Roll,
    "throw": c.Roll,
    "end": c.End,
    "buy": c.Buy,
    "decline": c.Decline,
    "bail": c.Bail,
    "card": c.UseCard,
    "pass": c.Pass,
    "accept": c.Accept,
    "reject": c.Reject,
    "keep": c.Keep,
    "bankrupt": c.Bankrupt,
    "resign": c.Resign,
    "claim": c.Claim,
    "c": c.Claim,
    "upgrade": c.Upgrade,
}
_ON_A_SQUARE: dict[str, Callable[[int], Command]] = {
    "build": c.Build,
    "sell": c.Sell,
    "sell-group": c.SellGroup,
    "mortgage": c.Mortgage,
    "redeem": c.Redeem,
}
VERBS = (*_BARE, *_ON_A_SQUARE, "bid", "offer", "choose", "play")
_THOUSANDS = re.compile(r"(?<![#0-9])[0-9]{1,3}(?:,[0-9]{3})+(?![0-9])")
_SCALES = {"": 1, "k": 10**3, "m": 10**6}


def example(view: View | None, number: int = 1) -> str:
    """The first word of a deed's name."""
    names = [square.name for at, square in enumerate(view.squares) if view.group(at)] if view else []
    return fold(names[number % len(names)]).partition(" ")[0] if names else "NAME"


def offer_usage(view: View | None) -> str:
    sides = f"{example(view)}, 50 for {example(view, 2)}, card"
    return f"offer PLAYER WHAT YOU GIVE for WHAT YOU GET, such as: offer trader {sides}"


def read_move(verb: str, rest: str, view: View, narrator: Narrator) -> Command:
    """`verb` is one of `VERBS`, and `rest` has been folded."""
    if verb in (*_ON_A_SQUARE, "bid", "offer") and "no_deals" in view.edition.mechanics:
        raise InputError("This game has no auctions, buildings, mortgages or trades.")
    if verb in _ON_A_SQUARE:
        if not rest:
            raise InputError(f"Say where, such as: {verb} {example(view)}.")
        return _ON_A_SQUARE[verb](read_square(rest, view))
    if verb == "bid":
        if (amount := _read_sum(_without_commas_in_sums(rest), view.edition)) is None:
            meaning = f" for {view.edition.amount(120)}" * (view.edition.money_times > 1)
            raise InputError(f"Say how much, such as: bid 120{meaning}.")
        return c.Bid(amount)
    if verb == "offer":
        return _read_offer(rest, view)
    if verb == "choose":
        return c.Choose(_read_choice(rest, view))
    if verb == "play":
        return c.Play(_read_card(rest, view, narrator))
    if rest:
        raise InputError(f"Type just {verb}, with nothing after it.")
    return _BARE[verb]()


def read_number(text: str) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,15}", text) else None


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


def read_square(text: str, view: View) -> int:
    """By its number on the board, or by any part of its name."""
    number = read_number(text.removeprefix("#"))
    if number is not None and number < len(view.squares):
        return number
    return _pick(text, {n: square.name for n, square in enumerate(view.squares) if view.group(n)}, "deed")


def _read_choice(text: str, view: View) -> int:
    if view.choice is None or view.choice.seat != view.me.seat:
        raise InputError("You have no square to choose now.")
    if not text:
        raise InputError("Say which square, by its name or its number on the board.")
    if (number := read_number(text.removeprefix("#"))) is not None:
        return number
    names = {square: view.squares[square].name for square in view.choice.squares}
    uses = Counter(names.values())
    return _pick(text, {n: name + f" #{n}" * (uses[name] > 1) for n, name in names.items()}, "choice")


def _read_card(text: str, view: View, narrator: Narrator) -> str:
    cards = {narrator.held(card): card for card in view.me.kept}
    if not cards:
        raise InputError("You have kept no card to play.")
    if not text and len(cards) > 1:
        raise InputError(f"Say which: you have {listed([one(name) for name in cards])}.")
    return list(cards.values())[_pick(text, dict(enumerate(cards)), "kept card")]


def _read_offer(text: str, view: View) -> c.Offer:
    rivals = {rival.seat: rival.name for rival in view.rivals}
    # A name may hold spaces, or even the word "for".
    whole = [name for name in map(fold, rivals.values()) if text.startswith(f"{name} ")]
    name = max(whole, key=len, default=text.partition(" ")[0])
    sides = re.split(r"\bfor\b", text.removeprefix(name))
    if len(sides) != 2:
        raise InputError(f"Type {offer_usage(view)}.")
    return c.Offer(_pick(name, rivals, "rival"), _read_bundle(sides[0], view), _read_bundle(sides[1], view))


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


def _pick(text: str, names: Mapping[int, str], kind: str) -> int:
    folded = {number: fold(name) for number, name in names.items()}
    for fits in (str.__eq__, str.startswith, str.__contains__):
        found = [number for number, name in folded.items() if fits(name, text)]
        if len(found) == 1:
            return found[0]
        if found:
            raise InputError(f"{text!r} fits {listed([names[number] for number in found])}; type more of the name.")
    spellings = {spelling: number for number, name in folded.items() for spelling in (*name.split(), name)}
    close = get_close_matches(text, spellings, n=1)
    raise InputError(
        f"There is no {kind} {text!r}" + (f"; did you mean {names[spellings[close[0]]]}?" if close else ".")
    )
