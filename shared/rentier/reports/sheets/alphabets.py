"""Enough of each language's spelling to tell a name from the same bytes in the wrong code page."""

import re
from dataclasses import dataclass
from string import ascii_lowercase

_CONSONANT = "[bcdfghjklmnpqrstvwxz]"
# The byte of this letter is "ö" on a Mac.
_CROWDED_S = f"^{_CONSONANT}š{_CONSONANT}|[bdgjhlrz]š[rnl]"
_RUN_OF_ACCENTS = re.compile("[^a-z]{4}|^[^a-z]{3}$")


@dataclass(frozen=True)
class Alphabet:
    letters: str
    # Spellings that the language avoids, though it has the letters.
    unlikely: str = "(?!)"
    latin: bool = True

    def flaws(self, word: str) -> int:
        """How many things are wrong with a lower-case word, if it is of this language."""
        known = self.letters + ascii_lowercase if self.latin else self.letters
        runs = len(_RUN_OF_ACCENTS.findall(word)) if self.latin else 0
        foreign = sum(1 if each.isalpha() else 2 for each in word if each not in known)
        return foreign + runs + len(re.findall(self.unlikely, word))


_GERMAN = Alphabet("äöüßé", "^ß|[aeiou]ö")

WESTERN = (
    _GERMAN,
    # French and Dutch
    Alphabet("àâçéèêëîïôûüÿœ", f"^[àëïûç]{_CONSONANT}|^[èê][aeiouy]|è[aiouy]|è$|{_CONSONANT}ï|ç[^aou]|û[^tl]"),
    Alphabet("áéíóúüñ", f"{_CONSONANT}ñ|ñ{_CONSONANT}|ñ$"),  # Spanish and Irish
    Alphabet("áàâãçéêíóôõú", "õ(?!e)"),  # Portuguese
    Alphabet("àèéíïòóúüç", "ç[^aou]|^[àè]|[aeiou]è$"),  # Catalan
    Alphabet("àèéìòù", "[àèìòù]."),  # Italian
    Alphabet("æøåé", "[aeiou]ø|æ$"),  # Danish and Norwegian
    Alphabet("åäöéü", "[aeiou]ö"),  # Swedish and Finnish
    Alphabet("áðéíóúýþæö", "^ð|.þ|^þ[aeiu]|[aeiouy]ý|ý[^rmsn]|ý$|æ$|[aeiou]ö"),  # Icelandic
)
CENTRAL = (
    _GERMAN,
    Alphabet("áäčďéěíĺľňóôŕřšťúůýž", f"{_CROWDED_S}|ý[dgkl]|^ý"),  # Czech and Slovak
    Alphabet("ąćęłńóśźż", "^[ąęń]|[cfhjmnpst][źż]|[aeiou]ą$"),  # Polish
    Alphabet("áéíóöőúüű"),  # Hungarian
    Alphabet("čćđšž", _CROWDED_S),  # Croatian, Serbian and Slovene
    Alphabet("ăâîşţ", f"yţ|ţ{_CONSONANT}"),  # Romanian
)
BALTIC = (
    Alphabet("ąčęėįšųūž"),  # Lithuanian
    Alphabet("āčēģīķļņšūž", "ē[aeiou]"),  # Latvian
    Alphabet("äöõüšž", f"[aeiou]ö|{_CROWDED_S}"),  # Estonian
)
TURKISH = (Alphabet("âçğıöşü", "^ğ"),)
CYRILLIC = (
    Alphabet(
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяіїєґўђјљњћџ",
        "^[ъыь]|[бвгджзклмнпрстфхцчшщ]й|[аеиоуыэюя][ъыь]|[бвгджзйклмнпрстфхцчшщ]{5}|^[^аеёиоуъыэюяіїєр]+$",
        latin=False,
    ),
)
GREEK = (Alphabet("αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐ", "ς.|[βγδζθκλμξπστφχψ]$|[άέήίόύώ].*[άέήίόύώ]", latin=False),)
HEBREW = (Alphabet("אבגדהוזחטיךכלםמןנסעףפץצקרשת", "[ךםןףץ].|[כמנצ]$", latin=False),)
ARABIC = (Alphabet("ءآأؤإئابةتثجحخدذرزسشصضطظعغفقكلمنهوىيپچژگک", "[ةى].|^[ءؤئ]|.[آإ]", latin=False),)
