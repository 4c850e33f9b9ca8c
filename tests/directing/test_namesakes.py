"""People of one name keep their own seat, club, rating and link, whatever later sheets look like."""

import itertools

import pytest
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey

from rentier.cli.directing import creating, entering, links
from rentier.cli.directing.entering import SheetFile
from rentier.cli.directing.file_settings import TournamentFile
from rentier.errors import InputError
from rentier.gateway.setup import terms_of
from rentier.records.keys import HostKey, Keyring
from rentier.reports.sheets.batches import signup_of
from rentier.reports.sheets.sheet import SheetEntrant
from rentier.tournament.aggregate import Host, TournamentAggregate
from rentier.tournament.creation import new_for_entries
from rentier.v1.act_pb2 import Act
from rentier.v1.lobby_pb2 import Setup
from rentier.v1.tournament_pb2 import TournamentRecord
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest
from tests.support.gateway import failure_of, serving

FIRST, SECOND = "Sam Lee,first@example.org,North,1900", "Sam Lee,second@example.org,South,1100"
ANN = "Ann Reed,ann@example.org,East,1500"
HEADER = "name,email,club,rating"


class Event:
    def __init__(self, run, director, folder, id_):
        self.run, self.director, self.folder, self.id = run, director, folder, id_

    def sheet(self, rows, header):
        (path := self.folder / "sheet.csv").write_text("\n".join([header, *rows]))
        return SheetFile(path)

    async def enter(self, *rows, header=HEADER):
        return (await self.run(entering.enter_sheet, self.id, self.sheet(rows, header), False))["entered"]

    async def enter_without_identities(self, *names):
        """As the first release did."""
        await self.director.direct(tournament_id=self.id, act={"enter": {"signups": [{"name": x} for x in names]}})

    async def addresses(self, *rows, header=HEADER):
        found = await self.run(
            links.export, self.id, None, links.ServerAddress("127.0.0.1:1", False), self.sheet(rows, header)
        )
        return {link["name"]: link["email"].partition("@")[0] for link in found["links"]}

    async def stored(self):
        return (await self.director.read_tournament(tournament_id=self.id)).entries

    async def records(self):
        return [TournamentRecord.FromString(entry) for entry in await self.stored()]

    async def entries(self):
        return {x.entered.entrant.name: x.entered for x in await self.records() if x.HasField("entered")}

    async def play(self):
        """Gives the rating that each club's player leaves with."""
        await self.director.start_tournament(tournament_id=self.id)
        async for _ in self.director.watch_tournament(tournament_id=self.id):
            pass
        lines = (await self.director.list_standings(tournament_id=self.id)).standings
        return {line.club: line.placed.rating.mu for line in lines}

    async def ratings_brought(self):
        return {each.club: each.rating.mu or None for each in (await self.entries()).values()}


@pytest.fixture
def new_event(run, director, tmp_path):
    titles = itertools.count()

    async def new_event():
        plan = TournamentFile(name=f"Open {next(titles)}", rounds=1, max_rounds=2)
        return Event(run, director, tmp_path, (await run(creating.create, tmp_path, plan, []))["id"])

    return new_event


@pytest.fixture
async def event(new_event):
    return await new_event()


@pytest.mark.parametrize("later", [[SECOND, FIRST, ANN], [ANN, FIRST, SECOND], [SECOND]])
async def test_a_late_namesake_gets_a_seat_of_their_own(event, later):
    assert [await event.enter(FIRST, ANN), await event.enter(*later), await event.enter(SECOND, FIRST)] == [2, 1, 0]
    found = {name: (x.entrant.player_id, x.club, x.sheet_rating) for name, x in (await event.entries()).items()}
    assert (found["Sam Lee"], found["Sam Lee (2)"]) == (("p1", "North", 1900), ("p3", "South", 1100))
    assert await event.addresses(SECOND, FIRST) == {"Sam Lee": "first", "Sam Lee (2)": "second", "Ann Reed": ""}
    assert await event.addresses(SECOND) == {"Sam Lee": "", "Sam Lee (2)": "second", "Ann Reed": ""}


async def test_the_one_who_came_first_keeps_the_plain_name(event):
    await event.enter(SECOND)
    await event.enter(FIRST, SECOND)
    assert await event.addresses(FIRST, SECOND) == {"Sam Lee": "second", "Sam Lee (2)": "first"}


async def test_a_later_export_may_spell_a_name_otherwise_or_change_a_club(event):
    await event.enter("Zoë Reed,zoe@example.org,North,")
    assert await event.enter('"REED, Zoe",Zoe@Example.org,South,') == 0


async def test_an_id_finds_somebody_whose_address_was_corrected(event):
    header = "name,Student ID,email"
    await event.enter("Sam Lee,9002,typo@example.org", header=header)
    rows = "Sam Lee,9001,new@example.org", "Sam Lee,9002,mended@example.org"
    assert await event.enter(*rows, header=header) == 1
    assert await event.addresses(*rows, header=header) == {"Sam Lee": "mended", "Sam Lee (2)": "new"}


async def test_ids_that_follow_the_rows_move_no_seat(event):
    header = "id,name,email"
    await event.enter("1,Sam Lee,first@example.org", header=header)
    rows = "1,Sam Lee,second@example.org", "2,Sam Lee,first@example.org"
    assert await event.enter(*rows, header=header) == 1
    assert await event.addresses(*rows, header=header) == {"Sam Lee": "first", "Sam Lee (2)": "second"}


async def test_a_new_address_alone_is_refused_until_the_sheet_says_who_it_is(event):
    await event.enter("Sam Lee,typo@example.org,,")
    with pytest.raises(InputError, match=r'Row 3: .*"Sam Lee \(p1\)" if this is .*"Sam Lee \(2\)" if this is somebody'):
        await event.enter(ANN, FIRST)
    assert list(await event.entries()) == ["Sam Lee"]
    assert await event.addresses(FIRST) == {"Sam Lee": ""}
    rows = "Sam Lee (p1),first@example.org,,", "Sam Lee (2),second@example.org,,"
    assert await event.enter(*rows) == 1
    assert await event.addresses(*rows) == {"Sam Lee": "first", "Sam Lee (2)": "second"}


async def test_entrants_without_identities_are_found_by_a_name_that_only_one_has(event):
    await event.enter_without_identities("Sam Lee", "Ann Reed")
    assert await event.enter(ANN, FIRST) == 0
    assert await event.addresses(ANN, FIRST) == {"Sam Lee": "first", "Ann Reed": "ann"}


@pytest.mark.parametrize(
    ("entered", "rows"),
    [
        (["Sam Lee"], [SECOND, FIRST]),
        (["Sam Lee", "Sam Lee (2)"], [SECOND, FIRST]),
        (["Sam Lee", "Sam Lee (2)"], [SECOND]),
    ],
)
async def test_namesakes_without_identities_are_never_guessed(event, entered, rows):
    await event.enter_without_identities(*entered)
    with pytest.raises(InputError, match="Row 2: Sam Lee may have entered already"):
        await event.enter(*rows)
    assert await event.addresses(*rows) == dict.fromkeys(entered, "")
    settled = SECOND.replace("Lee", "Lee (2)"), FIRST
    assert await event.enter(*settled) == 2 - len(entered)
    assert await event.addresses(*settled) == {"Sam Lee": "first", "Sam Lee (2)": "second"}


async def test_another_club_makes_a_match_by_name_ambiguous(event):
    await event.enter("Sam Lee,,North,")
    act = {"enter": {"signups": [{"name": "Sam Lee", "club": "South", "address_digest": b"second"}]}}
    assert (await failure_of(event.director.direct(tournament_id=event.id, act=act)))[1] == "NAME_AMBIGUOUS"


async def test_a_signup_that_is_sent_twice_in_one_request_enters_once(event):
    signups = [{"name": "Sam Lee", "address_digest": digest} for digest in (b"a", b"b", b"a")]
    assert (await event.director.direct(tournament_id=event.id, act={"enter": {"signups": signups}})).entered == 2


async def test_identities_outlast_a_restart(tmp_path):
    first, second = ({"name": "Sam Lee", "address_digest": digest} for digest in (b"a", b"b"))
    async with serving(tmp_path) as server:
        director = await server.caller("director")
        id_ = (await director.create_tournament()).tournament_id
        await director.direct(tournament_id=id_, act={"enter": {"signups": [first]}})
    async with serving(tmp_path) as server:
        answer = await (await server.caller("director")).match_signups(tournament_id=id_, signups=[second, first])
    assert [(each.name, each.player_id) for each in answer.matches] == [("Sam Lee (2)", ""), ("Sam Lee", "p1")]


def test_a_sealed_log_confirms_no_address():
    """With all that is published the same, and the right guess, another key still gives other tags."""
    signup = signup_of(SheetEntrant(2, "Sam Lee", None, "Sam Lee", email="first@example.org", id="9001"), "Sam Lee")

    def sealed(private_key):
        entries, keys = [], Keyring([HostKey(Ed25519PrivateKey.from_private_bytes(private_key))])
        application = new_for_entries(AnnounceTournamentRequest(terms=terms_of(Setup(), "swiss", 1)), "", 0)
        aggregate = TournamentAggregate(
            application.tournament_id, Host(keys, lambda: 0, 1), lambda _, entry: entries.append(entry)
        )
        aggregate.begin(application, bytes(32), {})
        aggregate.direct(Act(enter={"signups": [signup]}), {})
        aggregate.direct(Act(cancel={}, why="rain"), {})
        assert TournamentRecord.FromString(entries[-1]).seal
        assert not any(x in b"".join(entries) for x in (b"example.org", signup.address_digest, signup.id_digest))
        return aggregate.state.entries[0]

    host, stranger = sealed(b"h" * 32), sealed(b"s" * 32)
    assert host.lot == stranger.lot
    assert len({host.address_tag, host.id_tag, stranger.address_tag, stranger.id_tag} - {b""}) == 4


async def test_two_logs_do_not_show_that_an_address_is_the_same(new_event):
    events = [await new_event(), await new_event()]
    for event in events:
        await event.enter(FIRST, "Kim Lee,first@example.org,,")
    assert len({entry.address_tag for event in events for entry in (await event.entries()).values()}) == 4


@pytest.mark.long
@pytest.mark.parametrize(("column", "marks"), [("email", "a@x.org b@x.org c@x.org"), ("Member ID", "901 902 903")])
async def test_namesakes_keep_their_own_ratings_from_one_tournament_to_the_next(new_event, column, marks):
    header, (a, b, c) = f"name,club,bot,{column}", marks.split()
    north, south, west = f"Sam Lee,North,buyer,{a}", f"Sam Lee,South,trader,{b}", f"Sam Lee,West,buyer,{c}"
    spring = await new_event()
    await spring.enter(north, south, header=header)
    left_with = await spring.play()
    assert left_with["North"] != left_with["South"]

    summer = await new_event()
    for row in (south, west, north):
        await summer.enter(row, header=header)
    assert await summer.ratings_brought() == left_with | {"West": None}
    left_with = await summer.play()
    assert sorted(x.rating.mu for x in (await summer.director.list_ratings()).ratings) == sorted(left_with.values())

    unsure = await new_event()
    await unsure.enter("Sam Lee,East,buyer,", header=header)
    assert await unsure.ratings_brought() == {"East": None}


@pytest.mark.long
async def test_a_rating_follows_a_name_that_only_one_has_whether_or_not_a_sheet_has_addresses(new_event):
    sheets = [
        ("name,club,bot", "Ann,North,buyer", "Bob,South,trader"),
        ("name,club,bot,email", "Ann,North,buyer,a@x.org", "Bob,South,trader,b@x.org"),
        ("name,club,bot,id", "Ann,North,buyer,1", "Bob,South,trader,2"),
        ("name,club,bot,id", "Bob,South,trader,1", "Ann,North,buyer,2"),
        ("name,club,bot", "Ann,North,buyer", "Bob,South,trader"),
    ]
    left_with = {"North": None, "South": None}
    for header, *rows in sheets:
        event = await new_event()
        await event.enter(*rows, header=header)
        assert await event.ratings_brought() == left_with
        left_with = await event.play()
