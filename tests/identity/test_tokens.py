import re
from dataclasses import replace

import jwt
import pytest

from rentier.errors import ForbiddenError
from rentier.platform.rpc.credentials import Credentials
from rentier.platform.tokens import Identity, Tokens
from rentier.platform.tokens.codes import Codes
from rentier.v1.identity_pb2 import ROLE_PLAYER
from tests.identity.parts import DAY_MS, SECRET, reason_of


@pytest.fixture
def tokens(clock):
    return Tokens(SECRET, clock)


@pytest.fixture
def ada(clock):
    times = {"issued_ms": clock() + 123, "expires_ms": clock() + DAY_MS + 123}
    return Identity(token_id="t1", role=ROLE_PLAYER, event_id="phpce5fm", player_id="p1", name="Ада", **times)


async def test_a_token_says_what_was_signed_until_it_expires(tokens, clock, ada):
    clock.now_ms = ada.expires_ms - 1
    for who in (ada, replace(ada, renewable=True, event_id="", name="").renewed(clock())):
        assert await tokens.verify(tokens.sign(who)) == who
    clock.now_ms += 1
    assert await reason_of(tokens.verify(tokens.sign(ada))) == "TOKEN_EXPIRED"


def test_renewals_never_lengthen_a_life(ada, clock):
    again = ada.renewed(clock() + 5000).renewed(clock() + 9000)
    assert (again.token_id, again.issued_ms, again.expires_ms) == ("t1", ada.issued_ms, clock() + 9000 + DAY_MS)


async def test_nothing_but_a_token_of_this_server_is_accepted(tokens, clock, ada):
    token = tokens.sign(ada)
    claims = jwt.decode(token, options={"verify_signature": False}) | {"role": "operator"}
    unsigned = jwt.encode(claims, None, "none")
    altered = ".".join([token.split(".")[0], unsigned.split(".")[1], token.split(".")[2]])
    others = Tokens(b"o" * 64, clock).sign(ada), jwt.encode(claims, SECRET, "HS256")
    for wrong in ("", "..", "é.é.é", "\udcff", token[:-2], token * 100, unsigned, altered, *others):
        assert await reason_of(tokens.verify(wrong)) == "TOKEN_INVALID"


async def test_a_token_and_the_clusters_pass_never_stand_for_each_other(tokens, ada, tmp_path):
    (tmp_path / "secret").write_bytes(SECRET)
    cluster = Credentials(tmp_path / "secret")
    assert not cluster.admits(f"Bearer {tokens.sign(replace(ada, expires_ms=2**42))}")
    assert await reason_of(tokens.verify(cluster.header()[1].removeprefix("Bearer "))) == "TOKEN_INVALID"


@pytest.fixture
def codes(tokens):
    return Codes(tokens, lambda event_id: 0)


def test_a_code_names_its_event_however_it_is_typed(codes):
    code = codes.code_of("polb25fm")
    assert re.fullmatch(r"polb25fm(-[a-z2-9]{4}){3}", code)
    assert codes.code_of("polb25fm-1-1") == code
    for typed in (code, f" {code.upper()}\n", code.replace("-", " "), code.replace("-", "–"), f"p018{code[4:]}"):
        assert codes.event_of(typed) == "polb25fm"


def test_a_code_fits_no_other_event_or_server(codes, clock):
    code = codes.code_of("phpce5fm")
    others = Codes(Tokens(b"o" * 64, clock), lambda event_id: 0).code_of("phpce5fm"), codes.code_of("")
    for wrong in ("", "phpce5fm", code[:-1], f"uijfa7mo{code[8:]}", "ж" * 20, *others):
        with pytest.raises(ForbiddenError) as refusal:
            codes.event_of(wrong)
        assert refusal.value.reason == "WRONG_CODE"
