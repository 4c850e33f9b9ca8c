"""An outside issuer's public keys, read from a JWK set or from PEM."""

import base64
import json
import logging
import re
from typing import Any, NamedTuple

import jwt
from cryptography import x509
from cryptography.exceptions import UnsupportedAlgorithm
from cryptography.hazmat.primitives.asymmetric import ec, ed448, ed25519, rsa
from cryptography.hazmat.primitives.serialization import load_der_public_key

from rentier.errors import InputError

_LEAST_RSA_BITS = 2048
_FOR_RSA = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512")
_FOR_CURVES = {"secp256r1": ("ES256",), "secp384r1": ("ES384",), "secp521r1": ("ES512",)}
ALGORITHMS = (*_FOR_RSA, *(algorithm for (algorithm,) in _FOR_CURVES.values()), "EdDSA")
_PEM = re.compile(r"-----BEGIN ([A-Z ]+)-----(.*?)-----END", re.DOTALL)
_UNREADABLE = (jwt.PyJWTError, ValueError, TypeError, KeyError, UnsupportedAlgorithm)
_logger = logging.getLogger(__name__)


class PublicKey(NamedTuple):
    """The key decides the algorithms, and never the token."""

    key_id: object
    key: Any
    algorithms: tuple[str, ...]


def read_public_keys(data: bytes, source: str) -> list[PublicKey]:
    """Keys for encryption are passed over, and with a warning so are those that are too weak or cannot be read."""
    text = data.decode(json.detect_encoding(data), errors="replace").strip()
    keys = _from_json(text, source) if "{" in text and not _PEM.search(text) else _from_pem(text, source)
    if not (usable := [key for key in keys if key.algorithms]):
        raise InputError(
            f"{source} holds no public key for signatures; it needs a JWK set or PEM, "
            f"with RSA of {_LEAST_RSA_BITS} bits or more, ECDSA or EdDSA."
        )
    if len(usable) < len(keys):
        _logger.warning("%s has %d keys, of which %d can check signatures.", source, len(keys), len(usable))
    return usable


def _from_json(text: str, source: str) -> list[PublicKey]:
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not JSON ({error}).") from None
    members = found.get("keys", [found]) if isinstance(found, dict) else found
    keys = []
    for member in members if isinstance(members, list) else ():
        if not isinstance(member, dict) or member.get("use") == "enc":
            continue
        if member.get("d"):
            raise _private(source)
        try:
            key = jwt.PyJWK({name: value for name, value in member.items() if value is not None}).key
        except _UNREADABLE:
            key = None
        algorithms = tuple(each for each in _algorithms(key) if member.get("alg") in (None, each))
        keys.append(PublicKey(member.get("kid"), key, algorithms))
    return keys


def _from_pem(text: str, source: str) -> list[PublicKey]:
    keys = []
    for label, body in _PEM.findall(text.replace("\\n", "\n")):  # as it is when copied out of JSON
        if "PRIVATE" in label:
            raise _private(source)
        try:
            der = base64.b64decode(body)
            key = x509.load_der_x509_certificate(der).public_key() if "CERT" in label else load_der_public_key(der)
        except _UNREADABLE:
            raise InputError(f"{source} has a {label} that cannot be read.") from None
        keys.append(PublicKey(None, key, _algorithms(key)))
    return keys


def _algorithms(key: object) -> tuple[str, ...]:
    if isinstance(key, rsa.RSAPublicKey):
        return _FOR_RSA if key.key_size >= _LEAST_RSA_BITS else ()
    if isinstance(key, ec.EllipticCurvePublicKey):
        return _FOR_CURVES.get(key.curve.name, ())
    return ("EdDSA",) if isinstance(key, ed25519.Ed25519PublicKey | ed448.Ed448PublicKey) else ()


def _private(source: str) -> InputError:
    return InputError(f"{source} holds a private key; give rentier only the public one.")
