"""Guessing the code page of a list of names.

A sheet may have one accented letter in all, too little for detection by statistics. So each code page is tried, and
the one wins whose words are best spelled. Each word may be of another language, as entrants are.
"""

import re
from itertools import islice, pairwise

from rentier.reports.sheets.alphabets import (
    ARABIC,
    BALTIC,
    CENTRAL,
    CYRILLIC,
    GREEK,
    HEBREW,
    TURKISH,
    WESTERN,
    Alphabet,
)

# The earlier page wins a tie.
_CODE_PAGES = {
    "cp1252": WESTERN,
    "cp1250": CENTRAL,
    "cp1257": BALTIC,
    "cp1254": TURKISH,
    "mac-roman": WESTERN,
    "cp850": WESTERN,
    "iso8859-2": CENTRAL,
    "cp1251": CYRILLIC,
    "cp1253": GREEK,
    "cp1255": HEBREW,
    "koi8-u": CYRILLIC,
    "cp866": CYRILLIC,
    "mac-cyrillic": CYRILLIC,
    "cp1256": ARABIC,
}
_EAST_ASIAN = ["cp932", "gb18030", "cp949", "cp950", "cp874"]
_WORDS_SAMPLED = 400
_BYTES_SAMPLED = 64
_WORD = re.compile(rb"[A-Za-z\x80-\xff]+")
_BEFORE_A_WORD = "‘“„«»–—•€©¡¿"
_AFTER_A_WORD = "’“”«»–—…°€®™"
_APOSTROPHE = re.compile(r"(?<=^\w)[’´]|[’´](?=[A-Z]|(?:s|t|m|d|ll|re|ve)$)")


def guess_code_page(data: bytes) -> str | None:
    found = (match[0][:_BYTES_SAMPLED] for match in _WORD.finditer(data) if not match[0].isascii())
    words = set(islice(found, _WORDS_SAMPLED))
    used = bytes(set(data))
    flaws = {
        page: sum(_flaws(part, alphabets) for word in words for part in word.decode(page).split())
        for page, alphabets in _CODE_PAGES.items()
        if "\ufffd" not in used.decode(page, "replace")
    }
    best = min(flaws, key=flaws.__getitem__)
    if flaws[best] <= len(words) // 2:
        return best
    # Other scripts show as long runs of high bytes. A stray symbol among Latin letters does not.
    if any(re.search(rb"[\x80-\xff]{3}", word) for word in words):
        return _east_asian(data)
    return best


def _flaws(word: str, alphabets: tuple[Alphabet, ...]) -> int:
    if len(word) == 1 and not word.isalpha():
        return 0
    parts = _APOSTROPHE.split(word.lstrip(_BEFORE_A_WORD).rstrip(_AFTER_A_WORD))
    return sum(_flaws_of_spelling(part, alphabets) for part in parts if not part.isascii())


def _flaws_of_spelling(word: str, alphabets: tuple[Alphabet, ...]) -> int:
    late_capitals = sum(
        one.islower() and one != "ß" and other.isupper() and not (one + other).isascii()
        for one, other in pairwise(word)
    )
    doubled_capital = len(word) > 2 and word[:2].isupper() and word[2:].islower()
    # The lower case of a dotted capital I is two characters.
    lower = word.replace("İ", "i").lower()
    return late_capitals + doubled_capital + min(alphabet.flaws(lower) for alphabet in alphabets)


def _east_asian(data: bytes) -> str | None:
    # Imported here, because few sheets need it and it is slow to load.
    from charset_normalizer import from_bytes

    # These encodings accept much of each other's text, so a match must be alone or read as a language.
    matches = from_bytes(data, cp_isolation=_EAST_ASIAN)
    best = matches.best()
    return best.encoding if best and (len(matches) == 1 or best.coherence > 0) else None
