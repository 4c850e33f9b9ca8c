"""Guests' unfinished games are bounded for each address and in all, and a game that ends makes room."""

import httpx
import pytest

from rentier.rules.edition_file import packaged_text
from tests.support.hosting import until


def make(http, **setup):
    return http.post("/api/guest-game", json={"seats": 2, "setup": {"bots": ["buyer"], **setup}})


async def made_until_refused(http, **setup):
    made = []
    while (answer := await make(http, **setup)).is_success:
        made.append(answer.json()["event_id"])
    assert "GAME_LIMIT" in answer.text
    return made


def from_address(http, number):
    transport = httpx.AsyncHTTPTransport(local_address=f"127.0.0.{number}")
    return httpx.AsyncClient(base_url=http.base_url, transport=transport, trust_env=False)


@pytest.mark.long
async def test_unfinished_games_are_bounded_for_an_address_and_for_all_guests(site):
    async with site(limit_games=1) as (server, http):
        made = []
        for number in range(1, 9):
            async with from_address(http, number) as guest:
                made.append(await made_until_refused(guest))
        assert list(map(len, made)) == [3, 3, 3, 3, 3, 3, 2, 0]
        assert (await (await server.caller("player", "ann")).create_game(setup={"bots": ["buyer"]})).game_id

        director = await server.caller("director")
        await director.direct(tournament_id=made[0][0], act={"cancel": {}, "why": "to make room"})
        assert len(await until(lambda: made_until_refused(http), 20)) == 1


async def test_a_large_edition_has_a_lower_bound_of_its_own(site):
    cards = "".join(f'{{id="c{n}", deck="chest", effect="pay", amount=1, text="{"x" * 100}"}},\n' for n in range(100))
    large = packaged_text("classic").replace("cards = [\n", "cards = [\n" + cards)
    async with site(limit_games=1) as (_, http):
        assert len(await made_until_refused(http, edition_toml=large)) == 1
        assert len(await made_until_refused(http, edition="millionaire")) == 3


async def test_a_guest_cannot_choose_a_clock_that_keeps_a_game_for_months(site):
    async with site() as (_, http):
        assert (await make(http, clock={"preset": "days"})).is_success
        assert "no slower clock" in (await make(http, clock={"bank_ms": 4 * 86_400_000})).text
