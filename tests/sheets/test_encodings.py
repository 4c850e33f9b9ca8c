import random

import pytest

from rentier.files.text import decode

WESTERN = ["Di Müller", "José García", "Søren Kjær", "François Lefèvre", "Zoë Brontë", "Åsa Öberg", "Jörg Weiß"]
RUSSIAN = ["Мария Иванова", "Пётр Смирнов"]


def sheet(names):
    return "name,bot\r\n" + "".join(f"{name},buyer\r\n" for name in names)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_unicode_is_read_with_or_without_a_mark(entrants, encoding, mark):
    assert entrants((mark + sheet(["Müller", "山田"])).encode(encoding)) == [("Müller", "buyer"), ("山田", "buyer")]


def test_valid_utf8_is_read_as_utf8_however_odd_it_looks():
    rng = random.Random(1)
    odd = ["".join(rng.choices("aZ,\n\x1bÃ©¤§ÿЖ山😀\u0301", k=rng.randrange(1, 40))) for _ in range(200)]
    for text in [*odd, "", "+/v8-a", "# coding: cp1251\né"]:
        assert decode(text.encode()) == (text, "utf-8")


@pytest.mark.parametrize("others", [0, 300])
@pytest.mark.parametrize(
    ("encoding", "name"), [*(("cp1252", x) for x in [*WESTERN, "Cy O’Neil", "Íñigo Muñoz"]), ("cp1251", RUSSIAN[0])]
)
def test_one_name_is_enough_to_find_the_code_page(read, encoding, name, others):
    names = [f"Ann Reed {number}" for number in range(others)]
    names.insert(others // 3, name)
    assert [each.name for each in read(sheet(names).encode(encoding)).entrants] == names


@pytest.mark.parametrize(
    ("encoding", "names"), [("cp1252", WESTERN), ("cp1251", RUSSIAN), ("utf-16", RUSSIAN), ("utf-32", WESTERN)]
)
def test_an_encoding_other_than_utf8_is_named(read, encoding, names):
    found = read(sheet(names).encode(encoding))
    assert [each.name for each in found.entrants] == names
    assert found.notes == (
        f"Read the file as {encoding}, since it is not UTF-8; if names look wrong, give --encoding.",
    )


def test_a_given_encoding_is_obeyed_without_a_note(read):
    found = read(sheet(["Eglė"]).encode("cp1257"), encoding="cp1257")
    assert (found.entrants[0].name, found.notes) == ("Eglė", ())


def test_a_given_encoding_that_does_not_fit_is_refused(refusal):
    assert "line 2 is not UTF-8;" in refusal(sheet(["Müller"]).encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(refusal, encoding):
    assert f'"{encoding}" is not a known encoding' in refusal(sheet(["Ann"]), encoding=encoding)


def test_plain_letters_in_utf16_without_a_mark_need_the_encoding_named(refusal, entrants):
    data = sheet(["Ann"]).encode("utf-16-le")
    assert "line 1 has a zero byte" in refusal(data)
    assert entrants(data, encoding="utf-16-le") == [("Ann", "buyer")]
