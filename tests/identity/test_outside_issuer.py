import asyncio
import json
import ssl
from contextlib import asynccontextmanager

import jwt
import pytest
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec, ed25519, rsa

from rentier.errors import InputError
from rentier.platform.tokens import Tokens, key_cache
from rentier.platform.tokens.ids import looks_like_a_player, looks_like_a_token
from rentier.platform.tokens.key_sources import key_source
from rentier.platform.tokens.outside import OutsideIssuer
from rentier.v1.identity_pb2 import ROLE_DIRECTOR, ROLE_PLAYER
from tests.identity.parts import AUDIENCE, ISSUER, SECRET, outside_token, pem_of, reason_of
from tests.support.certificates import make_certificate
from tests.support.wall_clock import HOUR_MS, SteppedTime

KEY, NEXT_KEY = ec.generate_private_key(ec.SECP256R1()), ec.generate_private_key(ec.SECP256R1())


def jwk_of(key, algorithm="ES256", **more):
    return jwt.get_algorithm_by_name(algorithm).to_jwk(key.public_key(), as_dict=True) | more


def set_of(*jwks):
    return json.dumps({"keys": jwks}).encode()


def key_set(**keys):
    return set_of(*(jwk_of(key, kid=kid) for kid, key in keys.items()))


def tokens_with(source, clock):
    return Tokens(SECRET, clock, OutsideIssuer(ISSUER, AUDIENCE, key_source(str(source))))


@pytest.fixture
def trusting(tmp_path, clock):
    def trust(data):
        (tmp_path / "keys").write_bytes(data)
        return tokens_with(tmp_path / "keys", clock)

    return trust


async def test_a_subject_is_one_player_whose_address_shows_nowhere(trusting, clock):
    tokens = trusting(pem_of(KEY))
    first = await tokens.verify(outside_token(KEY, clock(), name="ada@example.org"))
    later = await tokens.verify(outside_token(KEY, clock() + 1000, preferred_username="a@b.c", name=" Ada  L "))
    other = await tokens.verify(outside_token(KEY, clock(), sub="bob", aud=["mail", AUDIENCE]))
    assert (first.role, first.event_id, first.renewable, later.name) == (ROLE_PLAYER, "", False, "Ada L")
    assert (first.player_id, first.token_id) == (later.player_id, later.token_id)
    assert other.player_id != first.player_id
    assert "example" not in repr(first)
    assert looks_like_a_player(first.player_id)
    assert looks_like_a_token(first.token_id)


async def test_claims_give_the_role_and_the_event(trusting, clock):
    token = outside_token(KEY, clock(), rentier_role="director", rentier_event="phpce5fm-1-1")
    who = await trusting(pem_of(KEY)).verify(token)
    assert (who.role, who.event_id, who.player_id) == (ROLE_DIRECTOR, "phpce5fm", "")


async def test_a_token_with_a_wrong_claim_is_refused(trusting, clock):
    tokens, now_s = trusting(pem_of(KEY)), clock() // 1000
    wrong = {
        "iss": [None, "https://other.example.org/"],
        "aud": [None, "mail"],
        "sub": [None, "", 7],
        "exp": [None, "soon", float("nan"), now_s + 400 * 86400],
        "nbf": [now_s + 600],
        "iat": [now_s + 600],
        "rentier_role": ["king", ["operator"], ""],
        "rentier_event": ["", "-1", 5],
    }
    for claim, values in wrong.items():
        for value in values:
            assert await reason_of(tokens.verify(outside_token(KEY, clock(), **{claim: value}))) == "TOKEN_INVALID"
    assert await reason_of(tokens.verify(outside_token(KEY, clock(), exp=now_s))) == "TOKEN_EXPIRED"


async def test_only_the_issuers_private_key_can_sign(trusting, clock):
    shared = {"kty": "oct", "k": jwt.utils.base64url_encode(b"k" * 64).decode()}
    tokens = trusting(set_of(jwk_of(KEY), shared, jwk_of(NEXT_KEY, use="enc")))
    for key, algorithm in ((NEXT_KEY, "ES256"), (None, "none"), (b"k" * 64, "HS256"), (b"k" * 64, "HS512")):
        assert await reason_of(tokens.verify(outside_token(key, clock(), algorithm))) == "TOKEN_INVALID"


async def test_keys_are_read_in_the_forms_that_issuers_and_editors_give(trusting, clock, tmp_path):
    big, edwards, pem = rsa.generate_private_key(65537, 2048), ed25519.Ed25519PrivateKey.generate(), pem_of(KEY)
    certificate, its_key = (file.read_bytes() for file in make_certificate(tmp_path / "issuer"))
    for data, key, algorithm in (
        (pem_of(NEXT_KEY) + pem.replace(b"\n", b"\r\n"), KEY, "ES256"),
        (b"key: |\n  " + pem.replace(b"\n", b"\n  "), KEY, "ES256"),
        (set_of(jwk_of(KEY, d=None, alg=None)), KEY, "ES256"),
        (pem.decode().encode("utf-16"), KEY, "ES256"),
        (b"\xef\xbb\xbf" + key_set(a=NEXT_KEY, b=KEY), KEY, "ES256"),
        (certificate, its_key, "ES256"),
        (set_of(jwk_of(big, "RS256")), big, "PS256"),
        (big.public_key().public_bytes(serialization.Encoding.PEM, serialization.PublicFormat.PKCS1), big, "RS256"),
        (set_of(jwk_of(edwards, "EdDSA")), edwards, "EdDSA"),
    ):
        assert await trusting(data).verify(outside_token(key, clock(), algorithm))


async def test_a_key_that_names_its_algorithm_checks_no_other(trusting, clock):
    key = rsa.generate_private_key(65537, 2048)
    tokens = trusting(set_of(jwk_of(key, "RS256", alg="RS256", kid="a")))
    assert await tokens.verify(outside_token(key, clock(), "RS256"))
    assert await reason_of(tokens.verify(outside_token(key, clock(), "PS256", kid="a"))) == "TOKEN_INVALID"


def test_a_key_that_is_passed_over_is_reported(trusting, caplog):
    trusting(set_of(jwk_of(KEY), jwk_of(NEXT_KEY, kty="ec"), jwk_of(KEY, alg="none"), jwk_of(KEY, alg=[1])))
    assert "has 4 keys, of which 1 can check signatures" in caplog.text


def test_a_wrong_key_file_stops_the_start_and_says_why(trusting, tmp_path):
    for data, cause in (
        (b"", "neither PEM nor JSON"),
        (b'{"keys":\n[', "neither PEM nor JSON.*line 2"),
        (b"\n\xff", "line 2 is not UTF-8"),
        (b'{"keys": 1}', "not a JWK set"),
        (json.dumps(jwk_of(KEY)).encode(), "not a JWK set"),
        (set_of(), "no public key"),
        (set_of({"kty": "oct", "k": "a" * 64}), "no public key"),
        (pem_of(weak := rsa.generate_private_key(65537, 1024)), "2048 bits"),
        (set_of(jwk_of(weak, "RS256")), "2048 bits"),
        (pem_of(KEY) + pem_of(KEY)[:40] + pem_of(KEY)[60:], "line 5: the PUBLIC KEY cannot be read"),
        (pem_of(KEY) + pem_of(KEY).replace(b"\n", b"\\n"), r"line 5: the PUBLIC KEY has \\n in place of its line"),
        (json.dumps({"key": pem_of(KEY).decode()}, indent=1).encode(), "line 2: .* copied from JSON"),
        (make_certificate(tmp_path / "issuer")[1].read_bytes(), "a private key"),
        (set_of(jwt.get_algorithm_by_name("ES256").to_jwk(KEY, as_dict=True)), "a private key"),
    ):
        with pytest.raises(InputError, match=cause):
            trusting(data)
    for setting, cause in ((str(tmp_path / "none"), "cannot be read"), ("http://127.0.0.1/keys", "https://")):
        with pytest.raises(InputError, match=cause):
            key_source(setting)


class Site:
    """An issuer's server. It runs on the test's own loop, so a fetch that blocked the loop would get no answer."""

    def __init__(self):
        self.body, self.status, self.fetches, self.url = key_set(a=KEY), 200, 0, ""

    async def answer(self, reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        self.fetches += 1
        writer.write(b"HTTP/1.1 %d -\r\ncontent-length: %d\r\n\r\n%s" % (self.status, len(self.body), self.body))
        writer.close()


@pytest.fixture
def site(tmp_path, monkeypatch):
    @asynccontextmanager
    async def serve(trusted=True):
        files, context, site = make_certificate(tmp_path / "site"), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), Site()
        context.load_cert_chain(*files)
        monkeypatch.setenv("SSL_CERT_FILE", str((files if trusted else make_certificate(tmp_path / "other"))[0]))
        monkeypatch.setenv("no_proxy", "*")
        async with await asyncio.start_server(site.answer, "127.0.0.1", 0, ssl=context) as server:
            site.url = f"https://127.0.0.1:{server.sockets[0].getsockname()[1]}/keys"
            yield site

    return serve


async def test_published_keys_are_fetched_once_and_follow_a_rotation(site, clock, monkeypatch):
    time = SteppedTime(monkeypatch, frozen=True)
    async with site() as issuer:
        tokens = tokens_with(issuer.url, clock)
        old, new = outside_token(KEY, clock(), kid="a"), outside_token(NEXT_KEY, clock(), kid="b")
        await asyncio.gather(*(tokens.verify(old) for _ in range(5)))
        issuer.body = key_set(a=KEY, b=NEXT_KEY)
        assert (await reason_of(tokens.verify(new)), issuer.fetches) == ("UNAVAILABLE", 1)
        time.step(-14 * HOUR_MS)
        time.advance(key_cache.BETWEEN_TRIES_MS)
        assert await tokens.verify(new)
        issuer.body = key_set(b=NEXT_KEY)
        time.advance(key_cache.FRESH_MS)
        assert await tokens.verify(old)
        await reason_of(tokens.verify(outside_token(KEY, clock(), kid="unknown")))  # it waits for the fetch under way
        time.advance(key_cache.BETWEEN_TRIES_MS)
        assert (await reason_of(tokens.verify(old)), issuer.fetches) == ("TOKEN_INVALID", 4)


async def test_a_token_with_a_new_key_can_be_tried_again_if_the_fetch_has_failed(site, clock, monkeypatch):
    time = SteppedTime(monkeypatch, frozen=True)
    async with site() as issuer:
        tokens, new = tokens_with(issuer.url, clock), outside_token(NEXT_KEY, clock(), kid="b")
        assert await tokens.verify(outside_token(KEY, clock(), kid="a"))
        issuer.status, issuer.body = 503, key_set(a=KEY, b=NEXT_KEY)
        time.advance(key_cache.BETWEEN_TRIES_MS)
        assert (await reason_of(tokens.verify(new)), issuer.fetches) == ("UNAVAILABLE", 2)
        assert await reason_of(tokens.verify(outside_token(NEXT_KEY, clock(), kid="a"))) == "TOKEN_INVALID"
        issuer.status = 200
        time.advance(key_cache.BETWEEN_TRIES_MS)
        assert await tokens.verify(new)


async def test_an_issuer_that_is_away_stops_nobody_for_a_day(site, clock, monkeypatch):
    time = SteppedTime(monkeypatch, frozen=True)
    async with site() as issuer:
        tokens = tokens_with(issuer.url, clock)
        assert await tokens.verify(outside_token(KEY, clock()))
        issuer.status = 503
        time.advance(key_cache.USABLE_MS - 1)
        assert await tokens.verify(outside_token(KEY, clock()))
        time.advance(1)
        assert await reason_of(tokens.verify(outside_token(KEY, clock()))) == "UNAVAILABLE"


async def test_keys_from_a_server_with_an_unknown_certificate_are_not_used(site, clock):
    async with site(trusted=False) as issuer:
        assert await reason_of(tokens_with(issuer.url, clock).verify(outside_token(KEY, clock()))) == "UNAVAILABLE"
