"""`rentier edition check`."""

from collections.abc import Sequence

from rentier.domain.editions.finding import BadEditionError, find_edition
from rentier.domain.editions.notes import notes_on
from rentier.errors import InputError
from rentier.platform.console import say, say_json, warn
from rentier.text.words import counted


def run(editions: Sequence[str], as_json: bool) -> int:
    """The exit status is 2 if any has a mistake. Notes do not change it."""
    return max([_check(each, as_json) for each in editions])


def _check(given: str, as_json: bool) -> int:
    try:
        found = find_edition(given)
    except InputError as error:
        bad = error if isinstance(error, BadEditionError) else BadEditionError(given, [str(error).removesuffix(".")])
        if as_json:
            say_json({"file": given, "name": None, "ok": False, "mistakes": bad.mistakes, "notes": []})
        for mistake in bad.mistakes:
            warn(bad.sentence(mistake))
        return 2
    edition, notes = found.edition, list(notes_on(found.edition, found.table))
    if as_json:
        say_json({"file": given, "name": edition.name, "ok": True, "mistakes": [], "notes": notes})
        return 0
    size = f"{counted(len(edition.squares), 'square')} and {counted(len(edition.cards), 'card')}"
    say(f"ok    {given}: {edition.name} has {size}, for {edition.min_players} to {edition.max_players} players.")
    for note in notes:
        say(f"note  {given}: {note}.")
    return 0
