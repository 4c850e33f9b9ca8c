import asyncio

from aiokafka import AIOKafkaProducer

from rentier.platform.log import LADDERS, TOPICS
from tests.cluster.rig import EVERYTHING, logged, metric, on_the_embedded_log
from tests.support.hosting import application, until


async def test_unreadable_records_on_every_partition_are_reported_and_hold_up_no_tournament(rig):
    rig.start(EVERYTHING)
    [process] = rig.processes
    offsets = {}
    async with AIOKafkaProducer(**rig.config.client()) as stranger:
        for topic in set(TOPICS) - {LADDERS}:  # this process has no ladder service
            for number in range(4):
                key = f"junk-{number}".encode()
                sent = await stranger.send_and_wait(rig.config.name(topic), b"\xff junk", key, number)
                offsets[topic, number] = sent.offset
    request = application(12)
    assert await rig.result_of(request) == (await on_the_embedded_log(request))[0]

    listing = rig.run("games", "--json")
    assert len(listing.json["games"]) == 6
    assert f"The record of 'junk-2' at offset {offsets['games', 2]} of games/2 cannot be read." in listing.err
    audit = rig.run("audit", "--all", "--json")
    assert (audit.status, sum(game["ok"] for game in audit.json["games"])) == (1, 6)

    errors = [line for line in logged(process) if line["level"] == "error"]
    places = {(line["topic"], line["partition"], line["offset"]) for line in errors}
    assert places == {(*place, offset) for place, offset in offsets.items()}

    # Each owner takes its partition over once, on finding that somebody else has written to it. Then nothing repeats.
    async def has_settled():
        names = ("rentier_unreadable_records_total", "rentier_partition_restarts_total")
        before = [metric(process, name) for name in names]
        await asyncio.sleep(4)
        return before == [metric(process, name) for name in names]

    await until(has_settled)
    assert metric(process, "rentier_partition_restarts_total") <= len(TOPICS) * 4

    process.stop()
    rig.mend()
    request = application(4, seed="after a takeover")
    assert await rig.result_of(request) == (await on_the_embedded_log(request))[0]
