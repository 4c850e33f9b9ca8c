"""Editions as TOML. Reading the packaged ones is the only I/O in the rules."""

import tomllib
from functools import cache
from importlib import resources

from rentier.rules.edition import Edition
from rentier.rules.refusals import SetupError


def parse_edition(text: str) -> Edition:
    """The edition that a TOML text describes. Raises `SetupError`, with the key, for a mistake in it."""
    # Imported here because it takes longer to load than all of the rules.
    from pydantic import TypeAdapter, ValidationError

    try:
        return TypeAdapter(Edition).validate_python(tomllib.loads(text.removeprefix("\ufeff")))
    except tomllib.TOMLDecodeError as error:
        raise SetupError(f"The edition is not valid TOML: {error}.") from None
    except ValidationError as error:
        mistake = error.errors()[0]
        if isinstance(cause := mistake.get("ctx", {}).get("error"), SetupError):
            raise cause from None
        key = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in mistake["loc"])
        reason = "there is no such key" if mistake["type"] == "unexpected_keyword_argument" else mistake["msg"]
        raise SetupError(f"The edition has a mistake at {key.lstrip('.')}: {reason}.") from None


@cache
def load_edition(name: str = "classic") -> Edition:
    """One of the editions that come with rentier."""
    files = {file.name.removesuffix(".toml"): file for file in (resources.files(__package__) / "editions").iterdir()}
    if name not in files:
        raise SetupError(f"There is no edition {name!r}; choose from {', '.join(sorted(files))}.")
    return parse_edition(files[name].read_text(encoding="utf-8"))
