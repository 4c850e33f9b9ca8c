"""Makes a hosted game's options from a preset's name and `KEY=VALUE` settings."""

from collections.abc import Iterable, Mapping

from rentier.errors import InputError, LimitError
from rentier.rules.edition import Edition
from rentier.rules.options import Options, write_setting
from rentier.rules.presets import HOSTED_MAX_ROUNDS, hosted_preset
from rentier.rules.refusals import SetupError


def hosted_options(rules: str, edition: Edition, settings: Iterable[str] = ()) -> Options:
    """Raises `InputError`. Whether they suit the size of a table is for whoever seats it to check."""
    try:
        return hosted_preset(rules[:40], edition, settings)
    except SetupError as error:
        raise InputError(str(error)) from None


def require_hostable(max_rounds: int | None) -> None:
    if (max_rounds or 0) > HOSTED_MAX_ROUNDS:
        raise LimitError(
            f"A hosted game has at most {HOSTED_MAX_ROUNDS:,} rounds, so max_rounds cannot be {max_rounds:,}.",
            "ROUND_LIMIT",
        )


def settings_in(options: Mapping[str, object] | Iterable[str]) -> list[str]:
    if isinstance(options, Mapping):
        return [write_setting(key, value) for key, value in options.items()]
    return [options] if isinstance(options, str) else list(options)
