"""Editions as TOML. Reading the packaged ones is the only I/O in the rules."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import fields, replace
from difflib import get_close_matches
from functools import cache
from importlib import resources
from typing import Any

from rentier.rules.conflicts import conflicts
from rentier.rules.edition import Card, Edition, Piece, Square, one
from rentier.rules.edition_check import NAME_CHARS, TEXT_CHARS, edition_mistakes
from rentier.rules.edition_draft import Draft, draft_of, take_strays
from rentier.rules.inheritance import Table, inherit, misplaced
from rentier.rules.kinds import COUNTING_EFFECTS
from rentier.rules.options import Options, read_settings, write_setting
from rentier.rules.refusals import EditionError, SetupError

_BLANK = re.compile(r"\{(\w+)\}")
BLANKS = "{square}, {amount}, {per_hotel}, {per_level}, {minimum}, {house}, {hotel}, {a_house} and {a_hotel}"
_KEY = re.compile(r"(\w+(?:\[\d+\])?)(\.\w+)?")
_MOST_OPTIONS = 100


def parse_edition(text: str) -> Edition:
    """The edition that a TOML text describes. Raises `SetupError`, with the key, for each mistake in it."""
    try:
        table = tomllib.loads(text.removeprefix("\ufeff"))
    except (ValueError, RecursionError) as error:
        raise SetupError(f"The edition is not valid TOML: {error}.") from None
    mistakes: list[str] = []
    return edition_from(whole_table(table, mistakes=mistakes), mistakes)


@cache
def load_edition(name: str = "classic") -> Edition:
    """One of the editions that come with rentier."""
    if str(name).endswith(".toml"):
        raise SetupError(f"The rules read no files; use parse_edition(Path({str(name)!r}).read_text()).")
    return edition_from(packaged_table(name))


def is_packaged(edition: Edition) -> bool:
    return edition.name in packaged_names() and edition == load_edition(edition.name)


def packaged_names() -> list[str]:
    return sorted(file.name.removesuffix(".toml") for file in (resources.files(__package__) / "editions").iterdir())


def packaged_name(name: str) -> str:
    """The one that is meant, whatever its letter case. Raises `SetupError` if none is."""
    names, wanted = packaged_names(), name.strip().lower()
    if wanted not in names:
        close = get_close_matches(wanted[:80], names, n=1)
        hint = f"did you mean {close[0]}?" if close else f"choose from {', '.join(names)}."
        raise SetupError(f"There is no edition {name[:80]!r}; {hint}")
    return wanted


def packaged_text(name: str) -> str:
    return (resources.files(__package__) / "editions" / f"{packaged_name(name)}.toml").read_text(encoding="utf-8")


def packaged_table(name: str) -> Table:
    return whole_table(tomllib.loads(packaged_text(name)))


def whole_table(
    table: Table, find: Callable[[str], Table] = packaged_table, mistakes: list[str] | None = None
) -> Table:
    """The table with all that it inherits. `find` gives the whole table of the edition that `extends` names.

    Given `mistakes`, a change that cannot be made is named there and left out, and raises nothing.
    """
    if "extends" not in table:
        return table
    if not isinstance(parent := table["extends"], str):
        raise EditionError(table.get("name"), ["extends must be the name of an edition, in quotes"])
    try:
        inherited = find(parent)
    except EditionError as error:
        raise EditionError(table.get("name"), [f"extends: {parent[:80]}: {each}" for each in error.mistakes]) from None
    except SetupError as error:
        raise EditionError(table.get("name"), [f"extends: {_clause(error)}"]) from None
    found = [] if mistakes is None else mistakes
    whole = inherit(inherited, table, found)
    if found and mistakes is None:
        raise EditionError(table.get("name"), found)
    return whole


def edition_from(whole: Table, earlier: Sequence[str] = ()) -> Edition:
    """Raises `EditionError` with every mistake, after those that were found `earlier`."""
    table, misfits = deepcopy(whole), dict[str, str]()
    mistakes = [*earlier, *take_strays(table), *_write_options_as_settings(table)]
    draft = draft_of(table, misfits)
    mistakes += [f"{key}: {reason}" for key, reason in misfits.items()]
    if "squares" not in misfits:  # without a board, all else would seem wrong
        draft = replace(draft, cards=tuple(replace(card, text=_filled_in(card, draft)) for card in draft.cards))
        further = [*edition_mistakes(draft), *_blank_mistakes(draft), *_option_mistakes(draft)]
        mistakes += _unrelated(further, misfits)
    if mistakes:
        raise EditionError(whole.get("name"), [_with_id(each, draft) for each in mistakes])
    values: Table = {key.name: getattr(draft, key.name) for key in fields(Edition)}
    values["options"] = tuple(write_setting(key, value) for key, value in read_settings(draft.options).items())
    return Edition(**values)


def table_of(edition: Edition) -> Table:
    """What `edition_from` would make this edition of, with no key that goes without saying."""
    rows = {"squares": list(map(_given, edition.squares)), "cards": list(map(_given, edition.cards))}
    rows |= {"pieces": list(map(_given, edition.pieces))} if edition.pieces else {}
    options = {key: "none" if value is None else value for key, value in read_settings(edition.options).items()}
    return _given(edition) | rows | ({"options": options} if options else {})


def _given(printed: Edition | Square | Card | Piece) -> Table:
    values = {key.name: value for key in fields(printed) if (value := getattr(printed, key.name)) != key.default}
    if isinstance(printed, Card) and printed.effect == "advance":
        values = {"id": printed.id, "deck": printed.deck, "effect": printed.effect, "square": printed.square} | values
    return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items()}


def _option_mistakes(draft: Draft) -> Iterator[str]:
    """What is wrong with the edition's own options, at its smallest table. Other tables are checked as they sit."""
    sums: dict[str, Any] = {key: getattr(draft, key) for key in ("start_cash", "salary", "jail_fine")}
    own: dict[str, Any] = {}
    for setting in draft.options:
        try:
            change: dict[str, Any] = read_settings([setting])
            replace(Options(start_cash=0, salary=0, jail_fine=0), **change)
        except SetupError as error:
            key = setting.partition("=")[0]
            yield f"options.{key[:40]}: {misplaced(key) or _clause(error)}"
        else:
            own |= change
    with suppress(SetupError):  # a sum that is out of bounds has been named already
        for key, reason in conflicts(draft, Options(**sums | own), draft.min_players):
            # A board with few rents is sound, for a table that chooses as few houses.
            if key in own or key == "start_cash":
                yield f"{'options.' * (key in own)}{key}: {reason}"


def _write_options_as_settings(table: Table) -> Iterator[str]:
    options = table.pop("options", {})
    if not isinstance(options, dict):
        yield "options must be a table, such as { double_go = true }"
    elif len(options) > _MOST_OPTIONS:
        yield f"options has {len(options):,} keys, which is more than there are options"
    else:
        table["options"] = [write_setting(key, value) for key, value in options.items()]


def _blank_mistakes(draft: Draft) -> Iterator[str]:
    for number, card in enumerate(draft.cards):
        if blank := _BLANK.search(card.text):
            yield f"cards[{number}].text has the blank {blank[0][:40]}, and the blanks are {BLANKS}"


def _unrelated(mistakes: Sequence[str], misfits: Collection[str]) -> Iterator[str]:
    """Leaves out what may only be a stand-in's doing: all about its key, or about its row if the row hangs on it."""
    replaced = set()
    for row, key in (found.groups("") for found in map(_KEY.match, misfits) if found):
        replaced |= {row} if key in ("", ".kind", ".effect") else {row + key}
    for mistake in mistakes:
        if not (found := _KEY.match(mistake)) or replaced.isdisjoint(found.group(0, 1)):
            yield mistake


def _with_id(mistake: str, draft: Draft) -> str:
    """A file that extends another knows its cards and pieces only by their ids."""
    if not (found := re.match(r"(card|piece)s\[(\d+)\][. :]", mistake)):
        return mistake
    rows = draft.cards if found[1] == "card" else draft.pieces
    id_ = rows[int(found[2])].id if int(found[2]) < len(rows) else ""
    return f'{mistake} (the {found[1]} "{id_[:40]}")' if id_ else mistake


def _clause(error: SetupError) -> str:
    return str(error)[0].lower() + str(error)[1:].removesuffix(".")


def _filled_in(card: Card, edition: Edition) -> str:
    """A text leaves blanks for names and sums, so that a theme can change those and keep the cards."""

    def word(blank: re.Match[str]) -> str:
        if blank[1] == "amount" and card.effect in COUNTING_EFFECTS:
            return str(card.amount)
        if blank[1] in ("amount", "per_hotel", "per_level"):
            return edition.amount(getattr(card, blank[1]))
        if blank[1] in ("house", "hotel"):
            return edition.piece_name(blank[1])
        if blank[1] in ("a_house", "a_hotel"):
            return one(edition.piece_name(blank[1].removeprefix("a_")))
        if blank[1] == "square":
            return edition.squares[card.square].name if 0 <= card.square < len(edition.squares) else ""
        if blank[1] == "minimum":
            return str(card.minimum)
        return blank[0]

    # A text or a word that is too long is a mistake by itself, and could grow vast here.
    return card.text if len(card.text) > TEXT_CHARS else _BLANK.sub(lambda blank: word(blank)[:NAME_CHARS], card.text)
