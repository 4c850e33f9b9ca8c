"""Makes calls and opens streams, repeats them after a broken connection, and renews the token."""

import logging
import re
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from threading import Event, Thread
from typing import Any

import grpc
from google.protobuf.message import Message

from rentier.client.channel import method_for
from rentier.client.failures import client_retry, error_of, will_pass
from rentier.errors import RentierError, UnauthenticatedError
from rentier.platform.retry import Retry
from rentier.v1.identity_pb2 import GetGrantRequest, Grant, RenewTokenRequest

PATIENCE_S = 300
# A server that has never answered is more likely a wrong address than an outage.
FIRST_PATIENCE_S = 5
_HEALTHY_STREAM_S = 2
_SLOWEST_BYTES_PER_S = 20_000
# A timer stands still while a laptop sleeps, so the wall clock is read again this often.
_RENEWAL_CHECK_S = 60
# If this machine's clock is behind, a token has less time left than it seems to.
_LONGEST_RENEWAL_S = 86_400
_logger = logging.getLogger(__package__)


class Connection:
    """Safe to share between threads."""

    usual_patience_s = PATIENCE_S
    call_s = 30

    def __init__(
        self,
        channel: grpc.Channel,
        server: str,
        patience_s: float | None,
        on_token: Callable[[str], object] | None = None,
        receipts: Path | None = None,
    ) -> None:
        self.token, self.grant, self.receipts = "", Grant(), receipts
        self._channel, self._server, self._patience_s, self._on_token = channel, server, patience_s, on_token
        self._closed, self._has_answered = Event(), False

    def sign_in(self, token: str) -> None:
        if not re.fullmatch(r"[!-~]+", token):
            raise UnauthenticatedError("That is not a token, which is one word of letters, digits and marks.")
        self.token = token
        self.grant = self.call(GetGrantRequest()).grant
        if self.grant.renewable:
            Thread(target=self._keep_renewing, args=[self.grant.token_id], name="rentier-token", daemon=True).start()

    def close(self) -> None:
        self._closed.set()
        self._channel.close()

    def call(self, request: Message, within_s: float | None = None) -> Any:
        """Makes the call that takes this type of request. Every one is safe to repeat."""
        retry = self._retry() if within_s is None else client_retry(within_s)
        return self._call(request, retry, within_s or self.call_s)

    def upload(self, pieces: Sequence[Message]) -> Any:
        """As `call`, for one that takes a stream of requests."""
        timeout_s = self.call_s + sum(each.ByteSize() for each in pieces) / _SLOWEST_BYTES_PER_S
        return self._repeat(lambda: self._start(type(pieces[0]), iter(pieces), timeout_s), self._retry())

    def _call(self, request: Message, retry: Retry, timeout_s: float) -> Any:
        return self._repeat(lambda: self._start(type(request), request, timeout_s), retry)

    def _repeat(self, attempt: Callable[[], Any], retry: Retry) -> Any:
        while True:
            try:
                response = attempt()
            except grpc.RpcError as failure:
                retry.wait_after(self._error_of(failure), self._closed)
            else:
                self._has_answered = True
                return response

    def stream(
        self, kind: type[Message], request: Callable[[], object], on_call: Callable[[Any], None]
    ) -> Iterator[Any]:
        """Yields responses until the server ends the stream. `request` says where to resume, for each new call."""
        retry, is_first = self._retry(), True
        while True:
            token, opened, call = self.token, None, None
            try:
                if not is_first:
                    # A quiet stream shows no sign of being connected, so that is made sure of first.
                    self._start(GetGrantRequest, GetGrantRequest(), self.call_s)
                is_first, opened = False, time.monotonic()
                on_call(call := self._start(kind, request(), None))
                for response in call:
                    _note_recovery(retry)
                    yield response
                return
            except grpc.RpcError as failure:
                error = self._error_of(failure)
            finally:
                if call is not None:
                    call.cancel()
            if opened is not None and time.monotonic() - opened > _HEALTHY_STREAM_S:
                _note_recovery(retry)
            if error.reason != "TOKEN_EXPIRED" or token == self.token:
                retry.wait_after(error, self._closed)

    def _start(self, kind: type[Message], request: object, timeout_s: float | None) -> Any:
        headers = [("authorization", f"Bearer {self.token}")] if self.token else []
        try:
            return method_for(self._channel, kind)(request, timeout=timeout_s, metadata=headers)
        except ValueError:
            if self._closed.is_set():
                raise _closed() from None
            raise

    def _error_of(self, failure: grpc.RpcError) -> RentierError:
        return _closed() if self._closed.is_set() else error_of(failure, self._server, may_probe=not self._has_answered)

    def _retry(self) -> Retry:
        usual_s = self.usual_patience_s if self._has_answered else FIRST_PATIENCE_S
        return client_retry(usual_s if self._patience_s is None else self._patience_s)

    def _keep_renewing(self, token_id: str) -> None:
        """Renews the token when half of what was left of its life has gone."""
        while self.grant.token_id == token_id:
            left_s = self.grant.expires_ms / 1000 - time.time()
            # The server has just taken it, so if it seems to have expired, this machine's clock is ahead.
            if not self._wait(min(left_s / 2, _LONGEST_RENEWAL_S) if left_s > 0 else _RENEWAL_CHECK_S):
                return
            try:
                renewal = self.call(RenewTokenRequest())
            except RentierError as error:
                if will_pass(error):
                    continue
                if not self._closed.is_set():
                    _logger.warning("The token cannot be renewed. %s", error)
                return
            if self.grant.token_id == renewal.grant.token_id:
                self.token, self.grant = renewal.token, renewal.grant
                if self._on_token:
                    self._on_token(renewal.token)

    def _wait(self, span_s: float) -> bool:
        """Until either clock says so, as one can be set back and the other stops in sleep. False if it is closed."""
        wall_due, steady_due = time.time() + span_s, time.monotonic() + span_s
        while (left_s := min(wall_due - time.time(), steady_due - time.monotonic())) > 0:
            if self._closed.wait(min(left_s, _RENEWAL_CHECK_S)):
                return False
        return True


def _note_recovery(retry: Retry) -> None:
    if retry.has_warned:
        _logger.warning("The server answers again.")
    retry.reset()


def _closed() -> RentierError:
    return RentierError("The client has been closed.", "CLOSED")
