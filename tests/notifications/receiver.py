"""Somebody's server for webhooks, on loopback."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from typing import NamedTuple

from standardwebhooks import Webhook

ALLOWED = "127.0.0.1/32"
NEVER, HANG_UP = "never answer", "hang up"


class Post(NamedTuple):
    path: str
    headers: dict
    body: bytes
    status: object

    @property
    def id(self):
        return self.headers["webhook-id"]

    @property
    def notice(self):
        return json.loads(self.body)["data"]

    def verified(self, secret):
        return Webhook(secret).verify(self.body, self.headers)


class Receiver:
    """`answer` is given each post, and returns a status, a status and a Retry-After, NEVER or HANG_UP."""

    def __init__(self, answer):
        self.answer, self.posts, self.url, self.port = answer, [], "", 0
        self._came, self._writers = asyncio.Event(), []

    @property
    def taken(self):
        return [post for post in self.posts if post.status == 204]

    async def until(self, condition):
        async with asyncio.timeout(60):
            while not condition():
                self._came.clear()
                await self._came.wait()

    async def until_taken(self, notices):
        await self.until(lambda: {post.id for post in self.taken} >= {notice.notice_id for notice in notices})

    async def serve(self, reader, writer):
        self._writers.append(writer)
        with suppress(asyncio.IncompleteReadError, ConnectionError):
            first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
            headers = {name.lower(): value for name, value in (line.split(": ", 1) for line in lines)}
            post = Post(first.split()[1], headers, await reader.readexactly(int(headers["content-length"])), None)
            self.posts.append(post._replace(status=(status := self.answer(post))))
            self._came.set()
            if status == NEVER:
                return
            if status != HANG_UP:
                code, wait = (status[0], f"retry-after: {status[1]}\r\n") if isinstance(status, tuple) else (status, "")
                writer.write(f"HTTP/1.1 {code} X\r\n{wait}location: {self.url}/moved\r\n\r\n".encode())
        writer.close()

    def close(self):
        for writer in self._writers:
            writer.close()


@asynccontextmanager
async def receiving(answer=lambda post: 204, tls=None):
    receiver = Receiver(answer)
    async with await asyncio.start_server(receiver.serve, "127.0.0.1", 0, ssl=tls) as server:
        receiver.port = server.sockets[0].getsockname()[1]
        receiver.url = f"{'https' if tls else 'http'}://127.0.0.1:{receiver.port}"
        try:
            yield receiver
        finally:
            receiver.close()
