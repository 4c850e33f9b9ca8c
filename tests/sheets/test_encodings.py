import pytest

WESTERN = ["Di Müller", "José García", "Søren Kjær", "François Lefèvre", "Zoë Brontë", "Åsa Öberg", "Jörg Weiß"]
RUSSIAN = ["Мария Иванова", "Пётр Смирнов"]
CENTRAL = ["Jiří Dvořák", "Łukasz Wałęsa", "Erdős Győző"]


def sheet(names):
    return "name,bot\r\n" + "".join(f"{name},buyer\r\n" for name in names)


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_unicode_is_read_with_or_without_a_mark(entrants, encoding, mark):
    assert entrants((mark + sheet(["Eglė", "山田"])).encode(encoding)) == [("Eglė", "buyer"), ("山田", "buyer")]


@pytest.mark.parametrize("name", [*WESTERN, "Cy O’Neil", "Anaïs Nin", "Niccolò", "Íñigo Muñoz", "Þór Guðmundsson"])
def test_one_western_name_is_enough_for_cp1252(entrants, name):
    assert entrants(sheet([name]).encode("cp1252")) == [(name, "buyer")]


@pytest.mark.parametrize(
    ("encoding", "names"),
    [
        ("cp1252", WESTERN),
        ("mac-roman", WESTERN),
        ("mac-roman", ["Di Müller"]),
        ("cp850", WESTERN),
        ("cp1250", CENTRAL),
        ("iso8859-2", [*CENTRAL, "Miloš Dąbrowski"]),
        ("cp1257", ["Žydrūnė Šimkutė", "Kęstutis Ąžuolas"]),
        ("cp1254", ["Ayşe Yılmaz", "İbrahim Şahin"]),
        ("cp1251", RUSSIAN),
        ("koi8-u", RUSSIAN),
        ("cp866", RUSSIAN),
        ("mac-cyrillic", RUSSIAN),
        ("cp1253", ["Γιώργος Παπαδόπουλος"]),
        ("cp1255", ["דוד כהן", "שרה לוי"]),
        ("cp1256", ["محمد علي", "فاطمة حسن"]),
        ("cp932", ["山田太郎", "佐藤花子", "鈴木一郎", "たなか ひろし"]),
    ],
)
def test_a_code_page_is_guessed_and_the_guess_is_noted(read, encoding, names):
    found = read(sheet(names).encode(encoding))
    assert [each.name for each in found.entrants] == names
    assert found.notes == (f"The encoding was guessed to be {encoding}; if names look wrong, --encoding overrides it.",)


def test_a_given_encoding_is_obeyed_without_a_note(read):
    found = read(sheet(["Eglė"]).encode("cp1257"), encoding="cp1257")
    assert (found.entrants[0].name, found.notes) == ("Eglė", ())


def test_a_few_names_that_fit_several_asian_encodings_are_not_guessed_at(refusal):
    assert "cannot be guessed" in refusal(sheet(["王伟", "李娜", "张敏", "刘洋"]).encode("gbk"))


def test_a_given_encoding_that_does_not_fit_is_refused(refusal):
    assert "not valid utf-8 at byte 12;" in refusal(sheet(["Müller"]).encode("cp1252"), encoding="utf-8")


@pytest.mark.parametrize("encoding", ["klingon", "base64", ""])
def test_an_unknown_encoding_is_refused(refusal, encoding):
    assert f'"{encoding}" is not a known encoding' in refusal(sheet(["Ann"]), encoding=encoding)


def test_a_file_in_two_encodings_is_refused_with_the_line(refusal):
    assert "line 3 is not UTF-8" in refusal(sheet(["Müller"]).encode() + "José,buyer\n".encode("cp1252"))
