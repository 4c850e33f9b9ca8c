"""Forwards one loopback port to another, and can drop all traffic silently, as a network partition does."""

import asyncio
from contextlib import suppress

from deploy.local.ports import HOST, free_port


class Forwarder:
    """While it is cut, neither side hears anything. What they sent arrives afterwards, as TCP would repeat it.

    New connections go to `target`, which may be changed.
    """

    def __init__(self, target):
        self.target, self.address = target, f"{HOST}:{free_port()}"
        self._is_open, self._connections = asyncio.Event(), set()
        self._is_open.set()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._accept, *self.address.split(":"))
        return self

    async def __aexit__(self, *failure):
        self._server.close()
        for connection in self._connections:
            connection.cancel()
        await asyncio.gather(*self._connections, return_exceptions=True)

    def cut(self):
        self._is_open.clear()

    def mend(self):
        self._is_open.set()

    def _accept(self, reader, writer):
        self._connections.add(connection := asyncio.create_task(self._connect(reader, writer)))
        connection.add_done_callback(self._connections.discard)

    async def _connect(self, client_reader, client_writer):
        try:
            await self._is_open.wait()
            with suppress(OSError):
                reader, writer = await asyncio.open_connection(*self.target.split(":"))
                await asyncio.gather(self._copy(client_reader, writer), self._copy(reader, client_writer))
        finally:
            client_writer.close()

    async def _copy(self, reader, writer):
        try:
            with suppress(OSError):
                while data := await reader.read(1 << 16):
                    await self._is_open.wait()
                    writer.write(data)
                    await writer.drain()
            await self._is_open.wait()
        finally:
            writer.close()
