"""Opens the gRPC channel to a server, and finds the method for a type of request."""

import re
from pathlib import Path
from types import ModuleType
from typing import Any

import grpc
from google.protobuf.message import Message

from rentier.errors import InputError
from rentier.platform.rpc.methods import PUBLIC_METHOD_FOR

_OPTIONS: list[tuple[str, Any]] = [
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", 64 << 20),
    # A server allows a ping every ten seconds. gRPC's own threads send them, whatever a bot is doing.
    ("grpc.keepalive_time_ms", 15_000),
    ("grpc.keepalive_timeout_ms", 10_000),
    ("grpc.http2.ping_timeout_ms", 10_000),
    ("grpc.http2.max_pings_without_data", 0),
    # gRPC would tune its window with a ping after nearly every frame, which costs both ends a further write.
    ("grpc.http2.bdp_probe", 0),
    ("grpc.http2.lookahead_bytes", 1 << 20),
    ("grpc.initial_reconnect_backoff_ms", 100),
    ("grpc.max_reconnect_backoff_ms", 500),
    # A server that comes back may have another address, and by default a name is looked up once in 30 seconds.
    ("grpc.dns_min_time_between_resolutions_ms", 1000),
    ("grpc.use_local_subchannel_pool", 1),
]


def open_channel(server: str, tls: bool, ca_file: Path | None, tls_name: str | None, api: ModuleType = grpc) -> Any:
    """`api` is `grpc`, or `grpc.aio` for a channel whose calls are awaited."""
    parts = re.fullmatch(r"([\w.-]+|\[[0-9a-fA-F:.]+\]):([0-9]{1,5})", server)
    if parts is None or not 0 < int(parts[2]) <= 65535:
        raise InputError(f"A server is given as HOST:PORT, such as 127.0.0.1:7600, not {server!r}.")
    if not (tls or ca_file):
        return api.insecure_channel(server, _OPTIONS)
    named = [("grpc.ssl_target_name_override", tls_name)] if tls_name else []
    credentials = grpc.ssl_channel_credentials(_certificates_in(ca_file) if ca_file else None)
    return api.secure_channel(server, credentials, _OPTIONS + named)


def _certificates_in(path: Path) -> bytes:
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(f"The CA file {path} cannot be read: {error.strerror}.") from None
    if b"-----BEGIN CERTIFICATE-----" not in content:
        raise InputError(f"The CA file {path} holds no certificate in PEM form.")
    return content


def method_for(channel: grpc.Channel | grpc.aio.Channel, request: type[Message]) -> Any:
    method = PUBLIC_METHOD_FOR[request]
    shape = "_".join("stream" if many else "unary" for many in (method.takes_a_stream, method.sends_a_stream))
    return getattr(channel, shape)(method.path, request.SerializeToString, method.response.FromString)
