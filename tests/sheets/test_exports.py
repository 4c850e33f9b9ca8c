"""Sheets as forms, ticket sites, rosters and gradebooks export them."""

import itertools

import pytest

from rentier.errors import InputError
from rentier.reports.sheets.batches import in_batches
from rentier.reports.sheets.namesakes import numbered_by_row

GRADEBOOK = """\
{},ID,SIS User ID,SIS Login ID,Section,Lab 1 (101),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Reed, Ann",11,9001,areed,GAME 101,9,90
"Stone, Bob",12,9002,bstone,GAME 101,8,80
Class average,,,,,8.5,85
"""
ROSTER = """\
identifier,github_username,github_id,name
"Reed, Ann",example-ann,1001,
"Stone, Bob",example-bob,1002,Bob Stone
"Moss, Eli",,,
"""
FORM = """\
ID,Start time,Email,Name,Club,Shirt size
1,3/4/26 18:00:00,{},Ann Reed,,M
2,3/4/26 18:10:00,bob@example.org,Bob Stone,South,L
3,3/5/26 08:00:00,{},{},North,S
"""


def names(sheet):
    return [each.public_name for each in sheet.entrants]


@pytest.mark.parametrize("heading", ["Student", "name"])
def test_a_gradebook_gives_its_students_and_no_row_of_figures(read, heading):
    assert names(read(GRADEBOOK.format(heading))) == ["Reed, Ann", "Stone, Bob"]


@pytest.mark.parametrize("name", ["Max", "Max Marks", "Max Power", "Mark Points Jr"])
def test_a_name_that_is_like_a_statistic_is_entered(read, name):
    assert names(read(f"name,rating\n{name},1500\n")) == [name]


def test_a_roster_with_gaps_is_refused_until_its_column_is_chosen(read, refusal):
    lines = refusal(ROSTER).splitlines()[1:]
    assert [line[:7] for line in lines] == ["  row 2", "  row 4"]
    assert all(line.endswith('--column name="identifier".') for line in lines)
    assert names(read(ROSTER, columns=["name=Identifier"])) == ["Reed, Ann", "Stone, Bob", "Moss, Eli"]


@pytest.mark.parametrize(
    "text",
    [
        "name,Student ID\nAnn Reed,9001\n,9002\n",
        "name,Student ID\nAnn Reed,1\n,2\n",
        "name,github\nAnn Reed,areed\n,bstone\n",
        "identifier,github_id,name\n2001,71,Ann Reed\n2002,,\n",
        "name,username\nAnn Reed,areed\n,bstone\n",
        "name,login\nAnn Reed,areed\n,bob@example.org\n",
        "name,club,rating\nAnn Reed,North,1500\n,South,1400\n",
        "Timestamp,name\n2026-03-04 18:00,Ann Reed\n2026-03-04 18:05,\n",
    ],
)
def test_a_row_that_holds_a_person_is_never_skipped(refusal, text):
    assert "row 3 has no name" in refusal(text)


@pytest.mark.parametrize("text", ["id,name,paid\n1,Ann,yes\n2,,no\n3,,\n", "club,name\nNorth,\n,Ann\n"])
def test_a_row_that_holds_nobody_is_skipped(read, text):
    assert names(read(text)) == ["Ann"]


@pytest.mark.parametrize(
    "text", ["Cy Park,cy@example.org\nname,email\nAnn Reed,\n", "name\nCy Park\n\nname,bot\nAnn Reed,buyer\n"]
)
def test_a_person_above_the_header_is_not_taken_for_a_title(refusal, text):
    assert "looks like an entrant but is above the header" in refusal(text)


@pytest.mark.parametrize("again", ["Ann Reed", "ann  reed", '"Reed, Ann"'])
def test_who_answers_a_form_twice_gets_one_seat(read, again):
    sheet = read(FORM.format("ann@example.org", "ANN@example.org", again))
    assert [(each.public_name, each.club) for each in sheet.entrants] == [("Ann Reed", "North"), ("Bob Stone", "South")]
    assert "Skipped row 4: the same name and address as an earlier row." in sheet.notes


def test_the_number_of_an_answer_does_not_make_a_namesake(read, refusal):
    text = FORM.format("anonymous", "anonymous", "Ann Reed")
    assert "rows 2 and 4 have the same name" in refusal(text)
    assert names(read(text, columns=["id=ID"])) == ["Ann Reed", "Bob Stone", "Ann Reed (2)"]


@pytest.mark.parametrize(
    ("heading", "one", "other"), [("club", "N", "S"), ("rating", 1, 2), ("bot", "buyer", "trader"), ("id", 7, 8)]
)
def test_two_answers_that_disagree_are_refused(refusal, heading, one, other):
    message = refusal(f"name,email,{heading}\nAnn,a@x.org,{one}\nAnn,a@x.org,{other}\n")
    assert f'rows 2 and 3 have the same name and address, "Ann", but not the same {heading}' in message


def test_one_id_with_two_addresses_is_refused(refusal):
    assert "and the same id" in refusal("name,email,Student ID\nAnn,a@x.org,900\nAnn,b@x.org,900\n")


def test_a_family_may_share_an_address(read):
    assert names(read("name,email\nAnn Reed,home@x.org\nBen Reed,home@x.org\n")) == ["Ann Reed", "Ben Reed"]


@pytest.mark.parametrize(
    "text",
    [
        "Name,Email,Club/City,FIDE rating\nAnn Reed,a@x.org,North,1500\n",
        "Student,Username,institution,Elo\nAnn Reed,a@x.org,North,1500\n",
        "Username,Who are you?,Which club do you play for?,Rating\na@x.org,Ann Reed,North,1500\n",
        "Name,Your name,Email,E-mail address,Club member?,School,Rating\n,Ann Reed,anonymous,a@x.org,yes,North,1500\n",
        "Student,Nickname,Contact,Club ID,Home club,Rating\n9001,Ann Reed,Ann <a@x.org>,17,North,1500\n",
        "Name (parent),Child's name,Parent email,Email,Club,Rating\nPat Reed,Ann Reed,p@x.org,a@x.org,North,1500\n",
        "Order #,Buyer name,Buyer email,Attendee first name,Attendee last name,Attendee email,Company,Rating\n"
        "77,Pat Reed,p@x.org,Ann,Reed,a@x.org,North,1500\n",
    ],
)
def test_columns_are_chosen_by_heading_and_content(read, text):
    [ann] = read(text).entrants
    assert (ann.name, ann.email, ann.club, ann.rating) == ("Ann Reed", "a@x.org", "North", 1500)


def test_somebody_elses_address_is_not_the_entrants(read):
    assert read("name,Emergency contact\nAnn,pat@x.org\n").entrants[0].email == ""


@pytest.mark.parametrize("text", ["name\nann@example.org\n", "name,bot\nBob,\nAnn (ann@example.org),\n"])
def test_an_address_never_becomes_a_public_name(refusal, text):
    assert "has an e-mail address in the name" in (message := refusal(text))
    assert "example.org" not in message


def test_two_columns_of_names_are_refused_until_one_is_chosen(read, refusal):
    text = "White,Black,Email\nAnn Reed,Bob Stone,a@x.org\n"
    assert 'columns 1 ("White") and 2 ("Black") could each be the name column; choose one with' in refusal(text)
    assert names(read(text, columns=["name=black"])) == names(read(text, columns=["name=#2"])) == ["Bob Stone"]


def test_every_column_can_be_chosen_or_left_out(read):
    text = "Open, 2026\nq1;q2;q3;q4;q5;club\nAnn;Reed;a@x.org;buyer;1500;North\n"
    [ann] = read(text, columns=["first=q1", "last=q2", "email=q3", "bot=q4", "rating=q5", "club="]).entrants
    assert (ann.name, ann.email, ann.bot, ann.rating, ann.club) == ("Ann Reed", "a@x.org", "buyer", 1500, "")


@pytest.mark.parametrize(
    ("columns", "cause"),
    [
        (["name=Pupil"], 'there is no column "Pupil" for the name; the headings are "name" and "club"'),
        (["club=#3"], 'there is no column "#3" for the club'),
        (["name="], "a name column is needed"),
        (["colour=x"], "for one of name, first"),
        (["name"], "as in name=HEADING"),
        (["id=a", "id=b"], "The id column is chosen twice"),
        (["name=name", "last=club"], "and not both"),
    ],
)
def test_a_mistaken_choice_is_refused(read, columns, cause):
    with pytest.raises(InputError, match=cause):
        read("name,club\nAnn,North\n", columns=columns)


def test_namesakes_are_numbered_whatever_the_order_of_the_rows(read):
    for rows in itertools.permutations(["Sam,9,North\n", "Sam,10,South\n", "Sam,11,West\n"]):
        entrants = read("name,id,club\n" + "".join(rows)).entrants
        assert {x.club: x.public_name for x in entrants} == {"North": "Sam", "South": "Sam (2)", "West": "Sam (3)"}
        assert [each.public_name for each in numbered_by_row(entrants)] == ["Sam", "Sam (2)", "Sam (3)"]


def test_namesakes_go_to_the_server_together_and_without_their_addresses(read):
    others = "".join(f"player {n},{n}@example.org\n" for n in range(1200))
    batches = list(in_batches(read(f"name,email\nSam,a@example.org\n{others}Sam,b@example.org\n").entrants))
    assert [len(batch.signups) for batch in batches] == [500, 500, 202]
    assert [each.name for each in batches[0].signups[:2]] == ["Sam", "Sam"]
    assert not any(b"example" in each.SerializeToString() for batch in batches for each in batch.signups)


def test_a_row_whose_cells_are_like_headings_is_no_header(read):
    assert names(read("Player,Role,Contact\nAnn Reed,Student,Email\nBob,Guest,Phone\n")) == ["Ann Reed", "Bob"]


@pytest.mark.parametrize("text", ["Ann Reed,Member\nBob Stone,Guest\n", "Ann Reed,Club\nBob Stone,North\n"])
def test_the_first_person_of_a_sheet_without_a_header_is_not_taken_for_one(refusal, text):
    assert "a name column is needed" in refusal(text)


def test_a_surveys_second_line_of_headings_is_no_entrant(read):
    assert names(read("Respondent,What is your name?\n,Open-Ended Response\n118,Ann Reed\n")) == ["Ann Reed"]


def test_a_ticket_that_nobody_has_filled_in_is_refused(refusal):
    text = "First Name,Last Name,Email\nAnn,Reed,a@x.org\nInfo Requested,Info Requested,Info Requested\n"
    assert 'row 3 has "Info Requested" in place of both' in refusal(text)


def test_marks_that_a_keyboard_changes_make_no_second_person_or_club(read):
    sheet = read("name,email,club\nCy O'Neil,cy@host,North\nCy O’Neil,cy@host,\nDi,,North.\n")
    assert [(each.name, each.club) for each in sheet.entrants] == [("Cy O'Neil", "North"), ("Di", "North")]


def test_a_team_keeps_its_name_beside_its_members(read):
    assert names(read("Team name,Members\nReds,Ann Reed\n")) == ["Reds"]
