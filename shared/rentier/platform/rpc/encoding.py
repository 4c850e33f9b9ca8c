"""A stream of the gateway gives each response as a message, or as that message's bytes."""

from google.protobuf.message import Message


def encoded(response: Message | bytes) -> bytes:
    return response if isinstance(response, bytes) else response.SerializeToString()


def decoded(response: Message | bytes, kind: type[Message]) -> Message:
    return kind.FromString(response) if isinstance(response, bytes) else response
