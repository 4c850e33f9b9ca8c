"""Reading notices as a client does, and making some happen."""

import asyncio

from rentier.notification.notices import KINDS
from rentier.platform.paging import every_page
from rentier.v1.commands_pb2 import Command
from rentier.v1.notice_pb2 import ListNoticesRequest

# Whether a reader sees the `your_turn` of a quick player depends on when it looks.
LASTING = {"kinds": [kind for kind in KINDS if kind != "your_turn"]}


async def inbox_of(caller, page_size=0, **wanted):
    def ask(request):
        return caller.list_notices(page_size=page_size, page_token=request.page_token, filter=wanted)

    return [notice async for page in every_page(ask, ListNoticesRequest()) for notice in page.notices]


async def heard(stream, enough):
    """The notices on a stream until they are `enough`, and the cursor after them."""
    notices = []
    async with asyncio.timeout(60):
        while True:
            frame = await stream.read()
            notices += frame.notices
            if enough(notices):
                return notices, frame.cursor


def ending_with(kind):
    return lambda notices: any(notice.kind == kind for notice in notices)


def kinds(notices):
    return [notice.kind for notice in notices]


def ids(notices):
    return sorted(notice.notice_id for notice in notices)


async def resigned_game(server, player, seed):
    """A lone game that the player leaves at once. Returns what they were told of it."""
    director = await server.caller("director")
    setup = {"bots": ["buyer"], "clock": {"preset": "days"}, "seed": seed}
    made = await director.create_game(setup=setup, seats=2)
    await player.join_game(game_id=made.game_id, code=made.code)
    player_stream = await player.sit(event_id=made.event_id)
    await player_stream.play(lambda prompt: Command(resign={}))
    return await inbox_of(player, event_id=made.event_id)
