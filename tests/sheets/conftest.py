import pytest

from rentier.errors import InputError
from rentier.reports.sheets.reading import read_sheet

BOTS = ("random", "buyer", "cautious", "trader")


@pytest.fixture
def read(tmp_path):
    """Reads text, bytes or a path as a sheet."""

    def read(content, **options):
        path = content
        if isinstance(content, str | bytes):
            path = tmp_path / "sheet.csv"
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_sheet(path, BOTS, **options)

    return read


@pytest.fixture
def entrants(read):
    return lambda content, **options: [(each.name, each.bot) for each in read(content, **options).entrants]


@pytest.fixture
def refusal(read, tmp_path):
    """The message with which a sheet is refused, without the folder."""

    def refusal(content, **options):
        with pytest.raises(InputError) as refused:
            read(content, **options)
        return str(refused.value).removeprefix(str(tmp_path))[1:]

    return refusal
