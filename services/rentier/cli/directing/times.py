"""Parses and prints durations and times. A time without an offset is in this machine's time zone."""

import re
from datetime import datetime, time

_UNITS_MS = {
    name: size
    for size, names in {
        1: "ms millisecond milliseconds",
        1000: "s sec secs second seconds",
        60_000: "m min mins minute minutes",
        3_600_000: "h hr hrs hour hours",
        86_400_000: "d day days",
        604_800_000: "w week weeks",
    }.items()
    for name in names.split()
}
_PART = r"([0-9]{1,12}(?:\.[0-9]{1,9})?)\s*([a-z]+)\s*"
# The most that the protobuf fields hold.
_LONGEST_MS = 49 * _UNITS_MS["d"]
_YEARS = range(1971, 3000)


def span_ms(given: object) -> int:
    """Raises `ValueError` with the end of a sentence. A bare number is refused, as its unit would be a guess."""
    text = str(given).strip().casefold()
    if text == "0":
        return 0
    parts = re.findall(_PART, text) if re.fullmatch(f"(?:{_PART})+", text) else []
    if not parts or any(unit not in _UNITS_MS for _, unit in parts):
        raise ValueError(f'must be a time with its unit, such as "90s", "5m" or "1h30m", not {str(given)[:40]!r}')
    if (total := round(sum(float(figure) * _UNITS_MS[unit] for figure, unit in parts))) > _LONGEST_MS:
        raise ValueError(f"must be at most {_LONGEST_MS // _UNITS_MS['d']} days")
    return total


def moment_ms(given: object) -> int:
    """Parses a date with a time of day. Raises `ValueError` with the end of a sentence."""
    moment = given
    if isinstance(given, str) and ":" in given:
        try:
            moment = datetime.fromisoformat(given.strip().upper())
        except ValueError:
            moment = None
    if not isinstance(moment, datetime) or moment.year not in _YEARS:
        raise ValueError(f"must be a date and a time, such as 2030-03-01T14:30:00, not {str(given)[:40]!r}")
    return round(moment.timestamp() * 1000)


def typed_moment_ms(text: str, now_ms: int) -> int:
    """Also "14:30", which is today, and "+10m"."""
    text = text.strip()
    if text.startswith("+"):
        return now_ms + span_ms(text[1:])
    if found := re.fullmatch(r"([01]?[0-9]|2[0-3]):([0-5][0-9])", text):
        today = datetime.fromtimestamp(now_ms / 1000).date()
        return moment_ms(datetime.combine(today, time(int(found[1]), int(found[2]))))
    return moment_ms(text)


def in_words(time_ms: int) -> str:
    return f"{datetime.fromtimestamp(time_ms // 1000).astimezone():%Y-%m-%d %H:%M:%S %Z}"
