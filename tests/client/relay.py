"""A TCP relay on loopback that cuts its connections at random."""

import socket
from contextlib import suppress
from random import Random
from threading import Thread


class Relay:
    """Each connection dies after a seeded number of chunks, and loses the chunk in hand, whichever way that goes."""

    def __init__(self, target, seed, chunks):
        host, port = target.rsplit(":", 1)
        self._target, self._luck, self._chunks = (host, int(port)), Random(seed), chunks
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address, self.cuts = f"127.0.0.1:{self._listener.getsockname()[1]}", 0
        Thread(target=self._accept, daemon=True).start()

    def close(self):
        _hang_up(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                self._join(self._listener.accept()[0])

    def _join(self, near):
        try:
            far = socket.create_connection(self._target)
        except OSError:
            _hang_up(near)
            return
        life = iter(range(self._luck.choice(self._chunks), -1, -1))
        for end in (near, far):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for source, sink in ((near, far), (far, near)):
            Thread(target=self._carry, args=(source, sink, life), daemon=True).start()

    def _carry(self, source, sink, life):
        with suppress(OSError):
            while chunk := source.recv(1 << 16):
                if not next(life, 0):
                    self.cuts += 1
                    break
                sink.sendall(chunk)
        _hang_up(source)
        _hang_up(sink)


def _hang_up(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
