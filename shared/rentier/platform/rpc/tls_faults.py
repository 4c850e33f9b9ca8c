"""Says whether TLS is why a gRPC call found nobody. Each answer follows the server's address in a sentence."""

import socket
import ssl
from contextlib import suppress

from rentier.platform.rpc.addresses import split_address

NO_TLS = "does not speak TLS"
UNTRUSTED = "has a TLS certificate that is not trusted"
EXPIRED = "has a TLS certificate that has expired, or this machine's clock is wrong"
WRONG_NAME = "has a TLS certificate for another name"
ONLY_TLS = "speaks only TLS"
WANTS_A_CERTIFICATE = "asks for a TLS client certificate, which rentier does not send"
# nginx finishes the handshake without a certificate, and then answers with this status.
_BAD_REQUEST = "is a proxy that refuses the call with HTTP status 400, as one does that wants a TLS client certificate"

CANNOT_CONNECT = "failed to connect"
_BY_DETAILS = {
    "WRONG_VERSION_NUMBER": NO_TLS,
    "certificate has expired": EXPIRED,
    "CERTIFICATE_VERIFY_FAILED": UNTRUSTED,
    "Verification Check failed": WRONG_NAME,
    "CERTIFICATE_REQUIRED": WANTS_A_CERTIFICATE,
    "header with status: 400": _BAD_REQUEST,
}
_NOBODY_THERE = ("Connection refused", "timed out", "Timeout", "unreachable", "No route")
# A client's first bytes in HTTP/2, to which a server must answer.
_PREFACE = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n\0\0\0\4\0\0\0\0\0"
_PROBE_S = 2


def stated_tls_fault(details: str) -> str:
    """What the details of gRPC's status show, or else empty."""
    return next((fault for sign, fault in _BY_DETAILS.items() if sign in details), "")


def probed_tls_fault(address: str, details: str) -> str:
    """Blocks, while it tries TLS on a server that hung up. gRPC reports no reason for that."""
    if CANNOT_CONNECT not in details or stated_tls_fault(details) or any(sign in details for sign in _NOBODY_THERE):
        return ""
    # Up to TLS 1.2 a server that misses a certificate fails the handshake. In TLS 1.3 it hangs up afterwards.
    newest = _try_tls(address, ssl.TLSVersion.MAXIMUM_SUPPORTED)
    if newest is None:
        return ""
    if newest:
        return ONLY_TLS
    return WANTS_A_CERTIFICATE if _try_tls(address, ssl.TLSVersion.TLSv1_2) is None else ""


def _try_tls(address: str, version: ssl.TLSVersion) -> bool | None:
    """Whether the server answers after the handshake. None if there is no handshake. Nothing secret is sent."""
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.check_hostname, context.verify_mode, context.maximum_version = False, ssl.CERT_NONE, version
    context.set_alpn_protocols(["h2"])
    host, port = split_address(address, "--server")
    answers = None
    with (
        suppress(OSError),
        socket.create_connection((host.strip("[]"), port), _PROBE_S) as plain,
        context.wrap_socket(plain, server_hostname=host.strip("[]")) as secure,
    ):
        answers = False
        secure.sendall(_PREFACE)
        answers = bool(secure.recv(1))
    return answers
