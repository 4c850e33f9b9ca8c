from rentier.reports.explain.moment import moment_of
from tests.support.timed import TimedTable


def missed(table):
    records = table.records
    return [moment_of(records, record.seq) for record in records if record.lapses]


def test_a_timeout_shows_its_deadline_and_the_commands_that_missed_it():
    table = TimedTable((None, None))
    prompt = table.play_until(lambda prompt: prompt.seat == 0)
    asked = table.now
    table.wait(1000)
    assert table.act(prompt, {"keep": {}}) == "not_now"
    table.game.depart(0, table.now)
    table.wait(29_250)
    assert table.act(prompt) == "too_late"
    [moment] = missed(table)
    [default] = moment.defaults
    assert moment.move == 'The host played "roll" for ann, as the default.'
    assert (default.asked_ms, default.deadline_ms) == (asked, asked + 30_000)
    assert [(time_ms - asked, text) for _, time_ms, text in default.journal] == [
        (1000, "ann sent keep, which was refused (not_now)"),
        (1000, "ann lost or closed their connection"),
        (30_250, "ann sent roll 250 ms after the deadline"),
    ]


def test_a_later_timeout_shows_that_the_player_was_gone_and_not_the_earlier_commands():
    table = TimedTable((None, None))
    prompt = table.play_until(lambda prompt: prompt.seat == 0)
    table.game.depart(0, table.now)
    table.wait(30_100)
    assert table.act(prompt) == "too_late"
    table.wait(10_000)
    [default] = missed(table)[1].defaults
    assert [text for *_, text in default.journal] == ["ann lost or closed their connection"]


def test_a_no_show_is_counted_from_the_start():
    table = TimedTable((None, "buyer"), arrive=False)
    table.wait(5000)
    [moment] = missed(table)
    assert (moment.move, moment.defaults[0].deadline_ms - moment.defaults[0].asked_ms) == (
        'The host played "resign" for ann.',
        5000,
    )
