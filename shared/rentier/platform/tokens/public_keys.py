"""Reads an outside issuer's public keys from a JWK set or from PEM, and keeps those that may check a signature."""

import json
import logging
import re
from typing import Any, NamedTuple

import jwt
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import load_pem_public_key
from cryptography.x509 import load_pem_x509_certificate

from rentier.errors import InputError
from rentier.files.text import UnreadableTextError, text_of

_LEAST_RSA_BITS = 2048
_FOR_RSA = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512")
_FOR_CURVES = {"secp256r1": ("ES256",), "secp384r1": ("ES384",), "secp521r1": ("ES512",)}
ALGORITHMS = (*_FOR_RSA, *(algorithm for (algorithm,) in _FOR_CURVES.values()), "EdDSA")
_PEM_BLOCK = re.compile(r"-----BEGIN ([A-Z0-9 ]+)-----.*?(?=-----BEGIN |\Z)", re.DOTALL)
_UNREADABLE = (jwt.PyJWTError, ValueError, TypeError, KeyError, NotImplementedError, UnsupportedAlgorithm)
_logger = logging.getLogger(__name__)


class PublicKey(NamedTuple):
    """The key decides the algorithms, and never the token."""

    key_id: object
    key: Any
    algorithms: tuple[str, ...]


def read_public_keys(data: bytes, source: str) -> list[PublicKey]:
    """Keys for encryption are passed over, and with a warning so are those that are too weak or cannot be read."""
    try:
        text = text_of(data)
    except UnreadableTextError as error:
        raise InputError(f"{source}: {error}.") from None
    keys = [_from_pem(block, source) for block in _PEM_BLOCK.finditer(text)] or _from_jwk_set(text, source)
    if not (usable := [key for key in keys if key.algorithms]):
        raise InputError(
            f"{source} holds no public key for signatures; it needs a JWK set or PEM, "
            f"with RSA of {_LEAST_RSA_BITS} bits or more, ECDSA or EdDSA."
        )
    if len(usable) < len(keys):
        _logger.warning("%s has %d keys, of which %d can check signatures.", source, len(keys), len(usable))
    return usable


def _from_jwk_set(text: str, source: str) -> list[PublicKey]:
    try:
        # Some issuers write each absent member as null, and PyJWT takes `"d": null` for a private key.
        found = json.loads(text, object_hook=lambda members: {k: v for k, v in members.items() if v is not None})
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is neither PEM nor JSON ({error}).") from None
    if not (isinstance(found, dict) and isinstance(jwks := found.get("keys"), list)):
        raise InputError(f'{source} is JSON, but not a JWK set, which has the form {{"keys": [...]}}.')
    return [_from_jwk(jwk, source) for jwk in jwks if isinstance(jwk, dict) and jwk.get("use") != "enc"]


def _from_jwk(jwk: dict[str, Any], source: str) -> PublicKey:
    """`jwt.PyJWKSet` will not do: it hides whether a key names its `alg`, and which keys it has dropped."""
    if jwk.get("d"):
        raise _private(source)
    try:
        key = jwt.PyJWK(jwk).key
    except _UNREADABLE:
        key = None
    return PublicKey(jwk.get("kid"), key, tuple(each for each in _algorithms(key) if jwk.get("alg", each) == each))


def _from_pem(block: re.Match[str], source: str) -> PublicKey:
    label, pem = block[1], block[0].encode()
    if "PRIVATE" in label:
        raise _private(source)
    try:
        key = load_pem_x509_certificate(pem).public_key() if "CERT" in label else load_pem_public_key(pem)
    except _UNREADABLE:
        line, cause = block.string.count("\n", 0, block.start()) + 1, "cannot be read"
        if b"\\n" in pem:
            cause = "has \\n in place of its line breaks, as if copied from JSON; save it with real line breaks"
        raise InputError(f"{source}, line {line}: the {label} {cause}.") from None
    return PublicKey(None, key, _algorithms(key))


def _algorithms(key: object) -> tuple[str, ...]:
    """Empty for a key that is symmetric, too short or on another curve."""
    if isinstance(key, rsa.RSAPublicKey):
        return _FOR_RSA if key.key_size >= _LEAST_RSA_BITS else ()
    if isinstance(key, ec.EllipticCurvePublicKey):
        return _FOR_CURVES.get(key.curve.name, ())
    return ("EdDSA",) if isinstance(key, ed25519.Ed25519PublicKey | ed448.Ed448PublicKey) else ()


def _private(source: str) -> InputError:
    return InputError(f"{source} holds a private key; give rentier only the public one.")
