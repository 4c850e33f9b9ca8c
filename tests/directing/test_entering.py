import csv

import pytest

from rentier.cli.directing import creating, entering, links, overview
from rentier.cli.directing.entering import SheetFile
from rentier.cli.directing.file_settings import TournamentFile
from rentier.errors import InputError

EXPORT = (
    "Sign-ups;;;\n\nTimestamp;Your name;E-mail;Bot\n1;Di Müller;di@example.org;\n;;;\n2;Bob;bob@example.org;buyer\n"
)


@pytest.fixture
async def id_(run, tmp_path):
    return (await run(creating.create, tmp_path / "t.toml", TournamentFile(name="Open"), []))["id"]


async def test_the_organiser_has_an_export_from_a_sign_up_site(run, id_, tmp_path):
    sheet = tmp_path / "export.csv"

    async def enter(more="", dry_run=False):
        sheet.write_bytes((EXPORT + more).encode("cp1252"))
        return await run(entering.enter_sheet, id_, SheetFile(sheet), dry_run)

    with pytest.raises(InputError, match=r"(?s)row 7 .*row 8 "):
        await enter("3;Cy;;tradr\n4;;;buyer\n")
    assert (await enter(dry_run=True))["new"] == ["Di Müller", "Bob"]
    assert (await run(overview.status, id_))["entrants"] == 0
    assert [(await enter(more))["entered"] for more in ("", "", "3;Cy;;trader\n")] == [2, 0, 1]

    merge = tmp_path / "links.csv"
    await run(links.export, id_, merge, links.ServerAddress("127.0.0.1:1", False), SheetFile(sheet))
    [link] = csv.DictReader(merge.read_text("utf-8-sig").splitlines())
    assert (link["name"], link["email"], merge.stat().st_mode & 0o777) == ("Di Müller", "di@example.org", 0o600)
    assert not any(b"example.org" in file.read_bytes() for file in (tmp_path / "data").glob("*.sqlite*"))


async def test_the_same_settings_name_the_same_tournament(run, id_, tmp_path):
    again, other = [
        (await run(creating.create, tmp_path, TournamentFile(name=name), []))["id"] for name in ("Open", "Cup")
    ]
    assert again == id_ != other


async def test_a_sheet_larger_than_a_request_is_entered(run, id_, tmp_path):
    sheet = tmp_path / "long.csv"
    sheet.write_text("name,club\n" + "".join(f"{'名' * 96}{n},{'会' * 100}\n" for n in range(501)), "utf-8")
    assert (await run(entering.enter_sheet, id_, SheetFile(sheet), False))["entered"] == 501
