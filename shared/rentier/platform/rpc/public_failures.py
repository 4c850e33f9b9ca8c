"""Turns an error into what a public caller is told: a code, a sentence and an ErrorInfo."""

import logging

import grpc
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

from rentier import errors
from rentier.platform.rpc.failures import CODES, WRONG_SECRET
from rentier.platform.rpc.methods import Method

DOMAIN = "rentier"
# The sentence travels twice in a header of at most 8 kB, where one character can take twelve bytes.
_SENTENCE_CHARS = 350
_logger = logging.getLogger(__name__)


def public_status(cause: BaseException, method: Method) -> grpc.Status:
    error = fit_to_tell(cause, method)
    code = next(code for kind, code in CODES.items() if isinstance(error, kind))
    status = status_pb2.Status(code=code.value[0], message=str(error)[:_SENTENCE_CHARS])
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason=error.reason, domain=DOMAIN))
    return rpc_status.to_status(status)


def fit_to_tell(cause: BaseException, method: Method) -> errors.RentierError:
    """Only what is said of the caller's own input is passed on. Any other sentence may name a file or an address."""
    if isinstance(cause, errors.InputError) and cause.reason != WRONG_SECRET:
        return cause
    if isinstance(cause, errors.UnavailableError | TimeoutError):
        _logger.debug("A call finds the server unavailable: %s", cause, extra={"method": method.path})
    else:
        trace = None if isinstance(cause, errors.RentierError) else cause
        _logger.error("A call has failed: %s", cause, exc_info=trace, extra={"method": method.path})
    if isinstance(cause, errors.StorageError | TimeoutError | errors.InputError):
        return errors.UnavailableError("The server cannot answer just now; the call is safe to repeat.")
    if isinstance(cause, errors.DamagedLogError):
        return errors.DamagedLogError("A log that this call needs is damaged; the server's operator can see where.")
    return errors.RentierError("The server has failed; its operator can see why.")
