"""Turns gRPC statuses into errors that a person can act on, and says which of them a client tries again."""

import logging

import grpc
from google.rpc.error_details_pb2 import ErrorInfo
from grpc import StatusCode
from grpc_status import rpc_status

from rentier import errors
from rentier.platform.retry import Retry
from rentier.platform.rpc import tls_faults

_KINDS: dict[StatusCode, type[errors.RentierError]] = {
    StatusCode.INVALID_ARGUMENT: errors.InputError,
    StatusCode.OUT_OF_RANGE: errors.InputError,
    StatusCode.NOT_FOUND: errors.NotFoundError,
    StatusCode.UNAUTHENTICATED: errors.UnauthenticatedError,
    StatusCode.PERMISSION_DENIED: errors.ForbiddenError,
    StatusCode.ALREADY_EXISTS: errors.ConflictError,
    StatusCode.FAILED_PRECONDITION: errors.ConflictError,
    StatusCode.RESOURCE_EXHAUSTED: errors.LimitError,
    StatusCode.UNAVAILABLE: errors.UnavailableError,
}
# gRPC gives any of these for a connection that breaks, depending on the moment and on what stands in between.
_BROKEN = (
    StatusCode.UNAVAILABLE,
    StatusCode.DEADLINE_EXCEEDED,
    StatusCode.CANCELLED,
    StatusCode.INTERNAL,
    StatusCode.UNKNOWN,
)
_TLS_ADVICE = {
    tls_faults.NO_TLS: "; connect without it",
    tls_faults.ONLY_TLS: "; connect with --tls or --tls-ca-file, or in Python with tls=True",
    tls_faults.UNTRUSTED: "; check the CA file",
    tls_faults.WRONG_NAME: "; call it by the certificate's name, or give that with --tls-name",
}
_logger = logging.getLogger(__package__)


def error_of(failure: grpc.RpcError, server: str, *, may_probe: bool = False) -> errors.RentierError:
    """With `may_probe` it may block for some seconds, to find out why a server hung up."""
    code, details = failure.code(), failure.details() or ""
    if reason := _reason(failure):
        return _KINDS.get(code, errors.RentierError)(details, reason)
    if fault := tls_faults.stated_tls_fault(details):
        return errors.InputError(f"{server} {fault}{_TLS_ADVICE.get(fault, '')}.", "UNTRUSTED_SERVER")
    # A server that is just stopping can look the same, so this is tried again.
    if may_probe and (fault := tls_faults.probed_tls_fault(server, details)):
        return errors.UnavailableError(f"{server} {fault}{_TLS_ADVICE.get(fault, '')}.")
    if code in _BROKEN:
        return errors.UnavailableError(f"No rentier answers at {server}.")
    if "larger than max" in details:
        return errors.LimitError(f"A message is over the limit of size ({details}).", "MESSAGE_SIZE")
    return errors.RentierError(f"{server} is not a rentier that takes players ({code.name}).")


def will_pass(error: errors.RentierError) -> bool:
    return isinstance(error, errors.UnavailableError) or error.reason == "RATE_LIMIT"


def client_retry(limit_s: float) -> Retry:
    return Retry(
        first_s=0.05,
        longest_s=0.5,  # after an outage a server gives its players five seconds to come back
        limit_s=limit_s,
        when=will_pass,
        warn=lambda error: _logger.warning("%s Trying again for up to %g seconds.", error, limit_s),
        quiet_s=2,
        gave_up=f"Gave up after {limit_s:g} seconds.",
    )


def _reason(failure: grpc.RpcError) -> str:
    """Empty unless the status comes from a rentier server."""
    status, info = rpc_status.from_call(failure), ErrorInfo()  # type: ignore[arg-type]
    for detail in status.details if status else ():
        if detail.Unpack(info) and info.domain == "rentier":
            return str(info.reason)
    return ""
