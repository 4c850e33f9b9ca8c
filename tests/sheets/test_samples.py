import json
import random
from pathlib import Path

import pytest

from rentier.errors import InputError

SAMPLES = Path(__file__).parent / "samples"
EXPECTED = json.loads((SAMPLES / "expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("file", [file for file in EXPECTED if "entrants" in EXPECTED[file]])
def test_a_good_sample_gives_its_entrants(entrants, file):
    assert entrants(SAMPLES / file) == [(each["name"], each["bot"]) for each in EXPECTED[file]["entrants"]]


@pytest.mark.parametrize("file", [file for file in EXPECTED if "refused" in EXPECTED[file]])
def test_a_bad_sample_is_refused_with_its_cause(read, file):
    with pytest.raises(InputError) as refused:
        read(SAMPLES / file)
    cause = str(refused.value).removeprefix(str(SAMPLES / file))
    assert [word for word in EXPECTED[file]["mentions"] if word not in cause] == []


@pytest.mark.parametrize("file", EXPECTED)
def test_a_damaged_sample_is_read_or_refused_by_name(read, file):
    lot = random.Random(file)
    for _ in range(30):
        data = bytearray((SAMPLES / file).read_bytes())
        at = lot.randrange(len(data))
        data[at : at + lot.choice((0, 1, 9))] = lot.choice((b'"', b",", b"\r", b"\0", b"", lot.randbytes(2)))
        try:
            sound = all(each.name for each in read(bytes(data)).entrants)
        except InputError as error:
            sound = "sheet.csv" in str(error)
        assert sound, data
