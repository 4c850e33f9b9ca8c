from playwright.sync_api import expect

from rentier.v1.identity_pb2 import ROLE_DIRECTOR, IssueTokenRequest
from rentier.v1.tournament_service_pb2 import ListEventsRequest, ListStandingsRequest
from tests.browser.people import button, inspect


def directors_page(visit, host):
    return visit(f"/join#token={host.call(IssueTokenRequest(role=ROLE_DIRECTOR, name='Dee')).token}")


def upload(page, text):
    file = {"name": "sheet.csv", "mimeType": "text/csv", "buffer": text.encode()}
    page.get_by_label("The sign-up sheet").set_input_files(file)


def events_on(host):
    return {event.tournament_id for event in host.call(ListEventsRequest()).events}


def field_of(host, id_):
    return {line.name: line.club for line in host.call(ListStandingsRequest(tournament_id=id_)).standings}


def test_columns_are_chosen_on_the_page_and_a_refused_create_makes_nothing(visit, host):
    director, before = directors_page(visit, host), events_on(host)
    upload(director, 'identifier,name,where\n"Reed, Ann",,North\n"Stone, Bob",bobby,South\n')
    expect(director.locator(".trouble").first).to_contain_text('row 2 has no name under "name"')
    director.get_by_role("combobox", name="Names", exact=True).select_option(label="identifier")
    director.get_by_role("combobox", name="Clubs").select_option(label="where")
    expect(director.get_by_role("row").nth(1).get_by_role("cell")).to_have_text(
        ["2", "Reed, Ann", "a person", "North", ""]
    )
    inspect(director, "columns")

    director.get_by_label("Title").fill("Roster")
    director.get_by_label("Format").select_option("duplicate")
    button(director, "Create the tournament").click()
    expect(director.get_by_role("alert")).to_contain_text("could remember the dice")
    assert events_on(host) == before

    director.get_by_label("Format").select_option("swiss")
    button(director, "Create the tournament").click()
    expect(director.get_by_role("heading", level=1)).to_have_text("Roster")
    [id_] = events_on(host) - before
    assert field_of(host, id_) == {"Reed, Ann": "North", "Stone, Bob": "South"}


def test_a_late_namesake_is_entered_on_the_page(visit, host):
    director, before = directors_page(visit, host), events_on(host)
    upload(director, "name,email,club\nSam Lee,z@example.org,North\n")
    director.get_by_label("Title").fill("Namesakes")
    button(director, "Create the tournament").click()
    button(director, "Enter players").click()
    [id_] = events_on(host) - before

    director.get_by_label("One player's name").fill("sam lee")
    button(director, "Enter them").click()
    expect(director.get_by_role("dialog").get_by_role("alert")).to_contain_text("Sam Lee has entered already")
    director.get_by_label("One player's name").fill("")

    upload(director, "name,email\nSam Lee,a@example.org\n")
    button(director, "Enter them").click()
    expect(director.get_by_role("dialog").get_by_role("alert")).to_contain_text(
        "may have entered already, or be a namesake"
    )

    upload(director, "name,email,club\nSam Lee,a@example.org,South\nSam Lee,z@example.org,North\n")
    cells = director.get_by_role("dialog").get_by_role("row").nth(1).get_by_role("cell")
    expect(cells).to_have_text(["2", "Sam Lee (2)", "a person", "South", ""])
    button(director, "Enter them").click()
    expect(director.get_by_role("dialog")).to_have_count(0)
    assert field_of(host, id_) == {"Sam Lee": "North", "Sam Lee (2)": "South"}


def test_a_refused_name_on_the_front_page_makes_no_game(visit, host):
    page, before = visit("/"), events_on(host)
    page.get_by_label("Your name").fill("  ")
    button(page, "Play against bots").click()
    expect(page.get_by_role("alert")).to_contain_text("A player needs a name")
    assert events_on(host) == before
    page.get_by_label("Your name").fill("trader")
    button(page, "Play against bots").click()
    page.wait_for_url("**/play/*")
    assert len(events_on(host) - before) == 1


def test_the_front_page_seats_the_bot_that_is_chosen(visit, host):
    page, before = visit("/"), events_on(host)
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Bots").select_option("expert")
    button(page, "Play against bots").click()
    page.wait_for_url("**/play/*")
    [id_] = events_on(host) - before
    assert {line.bot for line in host.call(ListStandingsRequest(tournament_id=id_)).standings} == {"", "expert"}
