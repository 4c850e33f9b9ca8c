import pytest

from rentier.cli.directing.file_reading import read_tournament_file
from rentier.errors import InputError
from tests.support.command import ROOT

EXAMPLE = (ROOT / "examples/tournament.toml").read_text().replace("Spring Open", "Müller Open")


@pytest.fixture
def request_of(tmp_path):
    def request_of(content):
        (tmp_path / "t.toml").write_bytes(content.encode() if isinstance(content, str) else content)
        return read_tournament_file(tmp_path / "t.toml").request()

    return request_of


def test_friendly_settings_become_the_contracts(request_of):
    request = request_of("rated = false\nround_starts = [2030-01-01T01:00:00+01:00]\n" + EXAMPLE)
    rules = request.regulations
    assert (request.setup.clock.no_show_ms, rules.protest_ms, rules.unrated) == (90_000, 300_000, True)
    assert rules.round_starts_ms == [1_893_456_000_000]
    assert [(stage.format, stage.cut) for stage in rules.stages] == [("swiss", 0), ("knockout", 4)]
    assert request.points[0].by_place == [10, 6, 3, 1]


@pytest.mark.parametrize(
    "saved",
    [
        EXAMPLE.encode("utf-8-sig"),
        EXAMPLE.encode("utf-16"),
        EXAMPLE.replace("\n", "\r\n").encode("cp1252"),
        EXAMPLE.replace('"5m"', '"5 minutes"').replace("check_in", "Check-In"),
        EXAMPLE.replace("Müller Open", "Mu\u0308ller\u00a0Open\u200b"),
    ],
    ids=["marked", "utf-16", "windows", "typed", "pasted"],
)
def test_a_file_names_the_same_tournament_however_it_is_saved(request_of, saved):
    assert request_of(saved) == request_of(EXAMPLE)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("name = “Open”", "use straight quotes"),
        ('name = "Open”', "use straight quotes"),
        ('name\u00a0= "Open"', "non-breaking or invisible space"),
        ('sheet = "C:\\Users\\ann.csv"', "write a path with /"),
        ("```toml", "remove the line of backticks"),
        ("protest_time = 5m", "go in quotes"),
    ],
)
@pytest.mark.parametrize("times", [1, 5000])
def test_a_line_that_is_not_toml_is_refused_with_its_number_and_the_cause(request_of, line, cause, times):
    with pytest.raises(InputError, match=f"at line 2.*{cause}"):
        request_of("\n".join(["rounds = 3", *[line] * times]))


def test_curly_quotes_inside_a_title_are_kept(request_of):
    assert request_of('name = "The “Open”"').setup.name == "The “Open”"


def test_an_encoding_other_than_utf8_is_named(request_of, capsys):
    assert request_of('name = "Кубок весны"'.encode("cp1251")).setup.name == "Кубок весны"
    assert "as cp1251" in capsys.readouterr().err


def test_all_faults_are_told_at_once(request_of):
    with pytest.raises(InputError) as refused:
        request_of('roudns = 3\nformat = "swis"\n[clock]\nbank = 90\nmanual = true\n[points]\n4 = [3, 1]\n')
    wanted = ("5 problems", "mean rounds?", "mean swiss?", "clock.bank must", "belongs at the top", "have 4 figures")
    assert [words for words in wanted if words not in str(refused.value)] == []
