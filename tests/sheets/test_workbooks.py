import datetime
import io
import zipfile

import pytest
from openpyxl import Workbook

from rentier.reports.sheets import limits
from rentier.reports.sheets.sheet import SheetEntrant

SHEET_XML = "xl/worksheets/sheet1.xml"


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def saved(book):
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def rewritten(data, old, new):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(file, "w") as target:
        assert old in source.read(SHEET_XML)
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(old, new) if name == SHEET_XML else source.read(name))
    return file.getvalue()


def test_the_worksheet_with_a_name_column_is_read(read):
    found = read(saved(workbook(About=[["Welcome"]], List=[[], [None, "name", "bot"], [], [None, "Ann", "Buyer"]])))
    assert found.entrants == (SheetEntrant(4, "Ann", "buyer", "Ann"),)
    assert found.notes == ('Read the worksheet "List" and no other.',)


def test_two_lists_are_refused_until_one_is_hidden(entrants, refusal):
    book = workbook(New=[["name"], ["Ann"]], Old=[["name"], ["Bob"]])
    assert 'the worksheets "New" and "Old" each have a name column' in refusal(saved(book))
    book["Old"].sheet_state = "hidden"
    assert entrants(saved(book)) == [("Ann", None)]


def test_numbers_are_read_as_they_are_shown(entrants):
    book = workbook(List=[["name"], [7], [42.0], [True], ["007x"]])
    book["List"]["A2"].number_format = "000"
    assert [name for name, _ in entrants(saved(book))] == ["007", "42", "TRUE", "007x"]


@pytest.mark.parametrize(
    ("value", "cause"),
    [(datetime.date(2026, 5, 1), "a date"), ("#REF!", 'the error "#REF!"'), ("=B2", "a formula with no saved result")],
)
def test_a_name_that_is_not_text_is_refused(refusal, value, cause):
    assert f'row 2 has {cause} under "name"' in refusal(saved(workbook(List=[["name"], [value]])))


def test_other_columns_may_hold_anything(entrants):
    assert entrants(saved(workbook(List=[["name", "fee"], ["Ann", "=1/0"], [None, "=1"]]))) == [("Ann", None)]


def test_a_formula_gives_its_saved_result(entrants):
    data = saved(workbook(List=[["name"], ["Ann"], ["=B3"]]))
    data = rewritten(data, b'<c r="A3"><f>B3</f><v', b'<c r="A3" t="str"><f>B3</f><v>Bob</v><v')
    assert entrants(data) == [("Ann", None), ("Bob", None)]


def test_rows_past_a_wrongly_stated_size_are_read(entrants):
    data = rewritten(saved(workbook(List=[["name"], ["Ann"], ["Bob"]])), b'ref="A1:A3"', b'ref="A1:A2"')
    assert entrants(data) == [("Ann", None), ("Bob", None)]


def test_broken_xml_is_refused(refusal):
    assert "damaged" in refusal(rewritten(saved(workbook(List=[["name"], ["Ann"]])), b"</sheetData>", b""))


def test_another_kind_of_archive_is_refused(refusal):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("content.xml", "<office/>")
    assert "an archive but not an .xlsx workbook" in refusal(file.getvalue())


def test_a_workbook_that_unpacks_too_large_is_refused(refusal, monkeypatch):
    monkeypatch.setattr(limits, "UNPACKED_MB", 1)
    data = rewritten(saved(workbook(List=[["name"]])), b"</sheetData>", b" " * 2**20 + b"</sheetData>")
    assert "unpacks to more than the limit of 1 MB" in refusal(data)
