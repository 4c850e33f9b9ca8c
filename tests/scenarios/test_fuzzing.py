"""Whatever a scenario file holds, it is played or refused in a clause. Any other exception fails this."""

import re
from collections import Counter
from pathlib import Path
from random import Random

import pytest

from rentier.errors import InputError
from rentier.tools.scenario.file import read_scenario
from rentier.tools.scenario.play import play_scenario
from tests.support.fuzzing import garbled, seeds

TEXTS = [path.read_text() for path in sorted(Path(__file__).parent.rglob("*.toml")) if path.stat().st_size < 4000]
_WORD = re.compile(r'[\w$!:-]+|"[^"\n]*"|\[[^\[\]\n]*\]')
WORDS = [
    *sorted({word for text in TEXTS for word in re.findall(r"[\w$!:-]+", text) if len(word) < 12}),
]
ODD = [
    *("-1", "0", "40", "99999999999999999999", "9" * 5000, "0x" + "f" * 5000, "1.5", "nan", "true", "1979-05-27", '""'),
    *(
        "[]",
        "{}",
        "[[]]",
        "{a = 1}",
        "[1, {}]",
        '"\\u0000"',
        '"é"',
        "[" * 600 + "]" * 600,
        "a." * 1200 + "a",
        "$-5",
        "host",
    ),
]


def reworded(text, luck):
    for _ in range(luck.randint(1, 3)):
        words = [
            word
            for word in _WORD.finditer(text)
            if not text[text.rfind("\n", 0, word.start()) + 1 :].startswith("about")
        ]
        word = luck.choice([*words, *re.finditer(r"\b\d+\b", text)])
        text = (
            text[: word.start()]
            + luck.choice(luck.choice([WORDS, ODD, ODD, [str(luck.randrange(45))]]))
            + text[word.end() :]
        )
    lines = text.splitlines()
    if luck.random() < 0.3:
        lines.insert(luck.randrange(len(lines)), luck.choice(luck.choice(TEXTS).splitlines()))
    return "\n".join(lines).encode()


@pytest.mark.parametrize("seed", seeds())
def test_any_file_is_played_or_refused(seed, tmp_path):
    luck, path, fates = Random(seed), tmp_path / "fuzzed.toml", Counter()
    for _ in range(600):
        text = luck.choice(TEXTS)
        path.write_bytes(garbled(text.encode(), luck) if luck.random() < 0.2 else reworded(text, luck))
        try:
            play_scenario(read_scenario(path))
            fates["played"] += 1
        except InputError as refusal:
            fates["refused in a line" if len(str(refusal).splitlines()) == 1 else str(refusal)] += 1
    assert set(fates) == {"played", "refused in a line"}
