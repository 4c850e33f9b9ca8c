import pytest


def ratings(sheet):
    return [each.rating for each in sheet.entrants]


def column(*cells):
    return "name;bot;rating\n" + "".join(f"player {n};buyer;{cell}\n" for n, cell in enumerate(cells))


def test_club_rating_and_address_are_read_under_other_headings(read):
    sheet = read("Your name,E-mail,School,Home club,Elo (if any)\nAnn,Ann@Example.org,Hill,North,1500\nBob,,,,\n")
    found = [(each.club, each.rating, each.email) for each in sheet.entrants]
    assert found == [("North", 1500, "Ann@Example.org"), ("", None, "")]
    assert 'Ignored column "School".' in sheet.notes
    assert "Example.org" not in repr(sheet)


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1500,5", "1.620"], [1500.5, 1620]),
        (["1,500", "1620.5"], [1500, 1620.5]),
        (["1 500", "1'620.5", "-3", "0"], [1500, 1620.5, -3, 0]),
        (["1.500,25", "'1400", "1.5E+03"], [1500.25, 1400, 1500]),
        (["\uff11\uff15\uff10\uff10"], [1500]),
        (["unrated", "-", ""], [None, None, None]),
    ],
)
def test_a_rating_is_read_however_its_figure_is_written(read, cells, values):
    sheet = read(column(*cells))
    assert (ratings(sheet), sheet.notes) == (values, ())


@pytest.mark.parametrize("cell", ["1.500", "1,500"])
def test_a_rating_with_two_readings_gets_a_note_with_its_row(read, cell):
    sheet = read(column("980", cell))
    assert ratings(sheet) == [980, 1500]
    assert "row 3 can be read in two ways" in sheet.notes[0]


def test_a_rating_that_cannot_be_read_is_a_note(read):
    sheet = read(column("good", "1500", "nan", "1e999", "9" * 400))
    assert ratings(sheet) == [None, 1500, None, None, None]
    assert sheet.notes == ('Left out the rating in rows 2, 4, 5 and 6: "good" is not a number.',)


def test_a_club_has_one_spelling_and_a_dash_is_no_club(read):
    sheet = read(f"name,club\nAnn,North\nBob,NORTH\nCy,-\nDi,di@example.org\nEd,{'x' * 101}\n")
    assert [each.club for each in sheet.entrants] == ["North", "North", "", "", ""]
    assert "club in rows 5 and 6" in sheet.notes[-1]


def test_clubs_and_ratings_never_change_who_has_entered(entrants):
    assert entrants("name,club,club\nAnn,a,b\nPlayer,Club,Rating\n") == [("Ann", None), ("Player", None)]
