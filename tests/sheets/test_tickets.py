import pytest


@pytest.mark.parametrize("heading", ["Status", "Attendee Status", "order_status", "Ticket state"])
@pytest.mark.parametrize("status", ["Refunded", "CANCELLED", "Canceled by buyer", "Fully refunded", "Not Attending"])
def test_a_cancelled_ticket_gets_no_seat(read, heading, status):
    found = read(f"Name,Bot,{heading}\nAnn Reed,,Attending\nBob Stone,buyer,{status}\nCy Hall,,\n")
    assert [each.name for each in found.entrants] == ["Ann Reed", "Cy Hall"]
    assert found.notes == ("Skipped row 3: cancelled or refunded.",)


def test_a_column_may_ask_whether_the_ticket_was_cancelled(entrants):
    assert entrants("Name,Cancelled?\nAnn Reed,no\nBob Stone,yes\n") == [("Ann Reed", None)]


@pytest.mark.parametrize("row", ["Partially refunded,", "Not cancelled,", "Paid,Cancelled"])
def test_other_words_and_other_columns_cancel_nothing(entrants, row):
    assert entrants(f"Name,Status,Remark\nAnn Reed,{row}\n") == [("Ann Reed", None)]


def test_somebody_who_cancelled_and_signed_up_again_has_one_seat(entrants):
    assert entrants("Name,Status\nAnn Reed,Refunded\nAnn Reed,Paid\n") == [("Ann Reed", None)]


def test_a_sheet_of_only_cancelled_tickets_is_refused_for_that(refusal):
    assert "cancelled or refunded" in refusal("Name,Status\nAnn Reed,Refunded\n")


@pytest.mark.parametrize(
    ("sheet", "options", "name", "club"),
    [
        ("Name,Team name\nAnn Reed,Reds\n", {}, "Ann Reed", "Reds"),
        ("Who,Team name\nAnn Reed,Reds\n", {"columns": ["name=Who"]}, "Ann Reed", "Reds"),
        ("Name,Team name,Club\nAnn Reed,Reds,North\n", {}, "Ann Reed", "North"),
        ("Team name,Paid\nReds,yes\n", {}, "Reds", ""),
    ],
)
def test_a_team_name_is_the_club_unless_it_is_the_only_name(read, sheet, options, name, club):
    assert [(each.name, each.club) for each in read(sheet, **options).entrants] == [(name, club)]
