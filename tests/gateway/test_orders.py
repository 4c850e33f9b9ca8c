"""Standing orders and actions of several commands, through a whole server."""

from rentier.v1 import game_pb2 as g
from rentier.v1.commands_pb2 import Command
from rentier.v1.play_pb2 import Action
from tests.support.gateway import answer_to
from tests.support.hosting import until

ROUTINE = {"orders": [{"decision": g.DECISION_KIND_ROLL}, {"decision": g.DECISION_KIND_END}]}


async def test_a_player_with_orders_is_asked_only_the_rest_and_repeats_are_answered_after_the_end(server):
    game, ann = await server.table("ann", bots=["buyer"], max_rounds=10)
    stream = await ann.sit()
    await stream.prompt()
    orders = Action(game_id=game, command_id="orders", orders=ROUTINE)
    given = (await ann.act(action=orders)).outcome
    prompt = await stream.play(until=lambda prompt: prompt.kind == g.DECISION_KIND_BUY)
    mortgage = Command(mortgage={"square": prompt.square})
    several = answer_to(prompt, Command(buy={}), then=[mortgage, mortgage])
    stopped = (await ann.act(action=several)).outcome
    assert (stopped.refusal_code, stopped.then_played, stopped.then_refusal_code) == ("", 1, "mortgaged")
    await stream.play(lambda prompt: prompt.default_command)

    later = [prompt for frame in stream.frames for prompt in frame.prompts][1:]
    assert all(prompt.has_orders for prompt in later)
    assert not {prompt.kind for prompt in later} & {g.DECISION_KIND_ROLL, g.DECISION_KIND_END}
    records = await server.audited(game)
    assert sum(record.by_order for record in records) >= 20
    assert not any(record.lapses for record in records)
    assert [(await ann.act(action=action)).outcome for action in (orders, several)] == [given, stopped]


async def test_a_program_that_takes_over_a_seat_does_not_inherit_its_orders(server):
    game, ann = await server.table("ann", bots=["buyer"], max_rounds=10)
    stream = await ann.sit()
    await stream.prompt()
    await stream.send(Action(game_id=game, command_id="orders", orders=ROUTINE))
    assert (await stream.prompt()).has_orders
    stream.close()

    async def has_left():
        return any(x.kind == g.REMARK_KIND_DISCONNECTED for each in await server.records(game) for x in each.remarks)

    await until(has_left)
    prompt = await (await ann.sit()).play(until=lambda prompt: prompt.kind == g.DECISION_KIND_ROLL)
    assert not prompt.has_orders
