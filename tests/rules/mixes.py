"""Games of rules mixed at random, at which the host fines and calls time, and players sometimes resign."""

from random import Random

from rentier.bots import Erratic
from rentier.bots.table import BotTable
from rentier.rules import HOST, Fine, RandomChance, Resign, SetupError, TimeUp, engine, load_edition, preset
from rentier.rules.assembly import new_state
from rentier.rules.edition_file import edition_from, packaged_table, whole_table
from rentier.rules.presets import PRESETS
from tests.bots.playing import Played

_SWITCHES = ("speed_die", "equal_turns", "build_before_roll", "parking_pot", "double_go", "no_rent_in_jail")
_CHANGES = {
    **dict.fromkeys((*_SWITCHES, "lap_before_buying", "no_auctions"), True),
    **{"snake_eyes": 100, "dealt_deeds": 3, "builds_per_turn": 1, "bankruptcies_to_end": 1, "minutes": 5},
    **{"rent": "claimed", "auction": "sealed", "houses_per_hotel": 2},
}


def own_edition(luck):
    """The classic board, with some of the mechanics of the other editions and the cards that go with them."""
    mechanics = [name for name in ("must_buy", "no_deals", "quick_jail", "first_broke") if luck.random() < 0.3]
    table = {"extends": "classic", "name": "mixed", "start_cash": 900, "houses": 6, "options": {"max_rounds": "none"}}
    cards = {}
    for mechanic, keys, edition, effects in [
        ("outings", {}, "junior", ("up_to", "step_or_draw", "free_square", "seat_card")),
        ("levels", {"levels": 3, "level_salary": 20, "level_price": 100}, "millionaire", ("upgrade",)),
        ("kept_cards", {}, "millionaire", ("free_house", "forced_swap")),
        ("fortunes", {"street_deck": "fortune"}, "millionaire", ("collect_each", "pay")),
        ("first_to", {"winning_cash": 1400, "speed_die_cash": 0}, "millionaire", ()),
    ]:
        if luck.random() < 0.6:
            mechanics.append(mechanic)
            table |= keys
            for card in packaged_table(edition)["cards"]:
                if card["effect"] in effects and card["deck"] != "lifestyle" and "square" not in card:
                    cards[f"new {card['id']}"] = {key: value for key, value in card.items() if key != "id"}
    return edition_from(whole_table(table | {"mechanics": mechanics, "cards": cards}))


def mixed_game(seed, edition=None, watch=lambda state: None):
    """The name of its preset, and the game. `watch` sees each position. With no edition named, one is made up."""
    luck = Random(seed)
    edition = load_edition(edition) if edition else own_edition(luck)
    while True:
        rules, names = luck.choice(list(PRESETS)), ["ann", "bob", "cy", "di"][: luck.randint(2, 4)]
        changes = {key: value for key, value in _CHANGES.items() if luck.random() < 0.3}
        try:
            state = new_state(names, edition, preset(rules, edition, max_rounds=15, **changes))
            break
        except SetupError:
            continue
    chance, table = RandomChance(seed), BotTable(state, [Erratic] * len(names), str(seed))
    moves, events = [], engine.start(state, chance)
    while state.outcome is None:
        seat = luck.randrange(len(names))
        [intrusion] = luck.choices([None, (HOST, Fine(seat)), (HOST, TimeUp()), (seat, Resign())], [400, 8, 1, 1])
        is_open = intrusion and state.waiting != "auction" and engine.check(state, *intrusion) is None
        moves.append(intrusion if is_open else table.next_move())
        events += engine.decide(state, *moves[-1], chance)
        watch(state)
    return rules, Played(state, seed, moves, events, table.lapses)
