from rentier.rules.edition_file import packaged_names
from rentier.rules.presets import PRESETS

WITH_FEW_OPTIONS = ("empire", "passport", "rivals", "city")
OWN = 'extends = "classic"\nname = "club"\nmax_players = 3\n[options]\ndouble_go = true\nminutes = 45\n'


async def test_the_forms_are_told_of_every_edition_and_preset(site):
    async with site() as (_, http):
        editions = {each["name"]: each for each in (await http.get("/api/editions")).json()["editions"]}
    assert (next(iter(editions)), sorted(editions)) == ("classic", packaged_names())
    for name, each in editions.items():
        assert each["about"]
        assert list(each["presets"]) == (["classic", "arena"] if name in WITH_FEW_OPTIONS else list(PRESETS))
        assert ("ending" in each["open"], "speed_die" in each["open"]) == (
            name == "rivals",
            name not in WITH_FEW_OPTIONS,
        )
    assert (editions["junior"]["max_players"], editions["junior"]["options"]["salary"]) == (4, 2)


async def test_an_edition_file_is_summed_up_or_refused_with_its_mistake(site):
    async with site() as (_, http):
        own = (await http.post("/api/edition", content=OWN.encode("utf-16"))).json()
        assert own["text"] == OWN
        assert (own["name"], own["max_players"], own["options"]["double_go"]) == ("club", 3, True)
        assert own["presets"]["timed"] == {"dealt_deeds": 2}  # the edition's own minutes prevail
        for content, words in (
            (OWN.replace("max_players", "max_player"), "max_player: there is no such key"),
            (OWN.replace("classic", "other.toml"), "extends: there is no edition 'other.toml'"),
            ("name = ", "not valid TOML"),
            (OWN.replace("club", "café").encode("latin-1"), "line 2 is not UTF-8"),
            (OWN + "#" * 300_000, "An edition file has at most"),
        ):
            answer = await http.post("/api/edition", content=content)
            assert answer.is_client_error
            assert words in answer.json()["error"]


async def test_no_file_is_read_for_a_guest_where_guests_may_do_nothing(site):
    async with site(guests="nothing") as (_, http):
        assert (await http.post("/api/edition", content=OWN)).status_code == 401
