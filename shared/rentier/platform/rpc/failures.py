"""Errors as gRPC statuses, and back."""

from collections.abc import Mapping

from grpc import StatusCode, aio

from rentier import errors
from rentier.platform.rpc import tls_faults
from rentier.platform.rpc.referral import PROXIED_NOTE, WRONG_SECRET_NOTE

# Names the partition whose owner should be asked instead.
_PARTITION = "rentier-partition"

WRONG_SECRET = "WRONG_CLUSTER_SECRET"

CODES: dict[type[errors.RentierError], StatusCode] = {
    errors.NotFoundError: StatusCode.NOT_FOUND,
    errors.UnauthenticatedError: StatusCode.UNAUTHENTICATED,
    errors.ForbiddenError: StatusCode.PERMISSION_DENIED,
    errors.ConflictError: StatusCode.FAILED_PRECONDITION,
    errors.LimitError: StatusCode.RESOURCE_EXHAUSTED,
    errors.InputError: StatusCode.INVALID_ARGUMENT,
    errors.DamagedLogError: StatusCode.DATA_LOSS,
    errors.DamagedProjectionError: StatusCode.FAILED_PRECONDITION,
    errors.StorageError: StatusCode.UNAVAILABLE,
    errors.RentierError: StatusCode.INTERNAL,
}
_ERRORS = {code: kind for kind, code in CODES.items()} | {StatusCode.UNAVAILABLE: errors.UnavailableError}
_REASON = "rentier-reason"
_TRANSIENT = (StatusCode.UNAVAILABLE, StatusCode.DEADLINE_EXCEEDED, StatusCode.CANCELLED, StatusCode.RESOURCE_EXHAUSTED)
# Sent with every status that rentier has worded itself.
_OURS = ("rentier-failure", "1")
# Details travel in a header of at most 8 kB, where one character can take twelve bytes.
_DETAIL_CHARS = 600
_TLS_ADVICE = {
    tls_faults.NO_TLS: "; unset RENTIER_TLS_CA_FILE",
    tls_faults.ONLY_TLS: "; name its authority's certificate in RENTIER_TLS_CA_FILE",
    tls_faults.UNTRUSTED: "; check RENTIER_TLS_CA_FILE",
    tls_faults.WRONG_NAME: "; call it by the certificate's name, or set RENTIER_TLS_NAME",
}


def status_of(error: errors.RentierError) -> tuple[StatusCode, str, tuple[tuple[str, str], ...]]:
    """The code, the details and the trailing metadata."""
    code = next(code for kind, code in CODES.items() if isinstance(error, kind))
    partition = [(_PARTITION, str(error.number))] if isinstance(error, errors.NotOwnerError) else []
    return code, str(error)[:_DETAIL_CHARS], (_OURS, (_REASON, error.reason), *partition)


def is_from_rentier(notes: Mapping[str, str | bytes]) -> bool:
    return _OURS[0] in notes


def error_of(failure: aio.AioRpcError, address: str, tls_fault: str = "") -> errors.RentierError:
    code, details, notes = failure.code(), failure.details() or "", dict(iter(failure.trailing_metadata() or ()))
    if _PARTITION in notes:
        return errors.NotOwnerError(int(notes[_PARTITION]))
    if is_from_rentier(notes):
        reason = str(notes.get(_REASON, ""))
        conflict = code == StatusCode.FAILED_PRECONDITION and reason not in ("", errors.StorageError.reason)
        return (errors.ConflictError if conflict else _ERRORS[code])(details, reason)
    if code == StatusCode.UNAUTHENTICATED or WRONG_SECRET_NOTE[0] in notes:
        sentence = f"{address} has another cluster secret."
        return errors.InputError(sentence, WRONG_SECRET)
    if PROXIED_NOTE[0] in notes:
        return errors.InputError(
            f"{address} is for players, behind a proxy. Run this on the server's machine, with the address that the "
            "server listens on. Only a command that has the option --token works from outside."
        )
    if tls_fault := tls_fault or tls_faults.stated_tls_fault(details):
        return errors.UnavailableError(f"{address} {tls_fault}{_TLS_ADVICE.get(tls_fault, '')}.")
    if "larger than max" in details:
        return errors.InputError(f"The request is over the limit of size ({details}).")
    if code in _TRANSIENT:
        return errors.UnavailableError(f"No rentier answers at {address} ({code.name}).")
    return errors.RentierError(
        f"{address} runs only the gateway, or is not a rentier that knows this call ({code.name}).",
        errors.UNKNOWN_CALL if code == StatusCode.UNIMPLEMENTED else "",
    )
