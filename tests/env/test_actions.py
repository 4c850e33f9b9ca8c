"""The mask holds only legal actions, and all of them but those that the manual leaves out."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import get_args

import pytest

from rentier.bots import view_of
from rentier.env import Encoding, env
from rentier.rules import Bid, Bundle, Claim, Game, Offer, Resign, load_edition, preset
from rentier.rules.kinds import Waiting
from tests.env.playing import CLUB, MECHANICS, decisions, play, play_until


def check_commands(game, encoding, seat, observation, every_offer):
    view, mask = view_of(game, seat), observation["action_mask"]
    assert (encoding.mask(view) == mask).all()
    assert (encoding.observation(view) == observation["observation"]).all()
    legal = encoding.legal(view)
    actions = [x for x in mask.nonzero()[0] if every_offer or not encoding.actions[x].startswith("offer")]
    commands = {encoding.command_among(view, action, legal) for action in actions}
    assert [command for command in commands if game.refusal(seat, command)] == []
    assert set(view.legal.commands) - commands <= {Resign(), Claim()}
    return commands


def offers_allowed(game, seat):
    """By the manual's words, and the rules' own check."""
    bare = [[x for x in player.deeds if not any(map(game.buildings, game.group(x)))] for player in game.players]
    offers = []
    for to in game.legal_actions(seat).partners:
        for percent in (50, 100, 150, 250):
            price = {deed: Bundle(cash=game.squares[deed].price * percent // 100) for deed in bare[seat] + bare[to]}
            offers += [Offer(to, Bundle([deed]), price[deed]) for deed in bare[seat]]
            offers += [Offer(to, price[deed], Bundle([deed])) for deed in bare[to]]
        offers += [Offer(to, Bundle([mine]), Bundle([theirs])) for mine in bare[seat] for theirs in bare[to]]
    return {offer for offer in offers if not game.refusal(seat, offer)}


def check_game(environment, seed, steps, offers_every):
    """Returns how often each decision came."""
    seen, space = Counter(), environment.encoding.observation_space()
    for step, (seat, observation) in enumerate(islice(decisions(environment, seed), steps)):
        game = environment.game
        seen[game.waiting] += 1
        assert space.contains(observation["observation"])
        is_due = step % offers_every == 0 or game.debt is not None
        if not (is_due or game.waiting not in ("roll", "end", "offer")):
            continue
        commands = check_commands(game, environment.encoding, seat, observation, is_due)
        offers = {command for command in commands if isinstance(command, Offer)}
        if game.debt:
            sales = [x for x in offers_allowed(game, seat) if not x.get.deeds and game.debt.debtor == seat]
            assert offers >= {x for x in sales if x.to != game.debt.creditor}
            seen["sale in debt"] += bool(offers)
        elif is_due:
            assert offers == offers_allowed(game, seat)
    return seen


def test_the_mask_agrees_with_the_rules():
    assert check_game(env(), 1, 300, 30).keys() >= {"roll", "buy", "auction", "offer", "end"}


@pytest.mark.long
def test_every_decision_is_played_in_every_kind_of_game():
    seen = Counter()
    for edition in (*MECHANICS, CLUB):
        for seed, (players, rules) in enumerate([(4, "arena"), (3, "classic"), (2, "arena")]):
            seen += check_game(env(players, rules, edition=edition), seed, 1000, 25)
    for seed, rules in enumerate(["american", "short", "strict", "championship"]):
        seen += check_game(env(5, rules), seed, 1000, 25)
    scarce = replace(load_edition(), houses=3, hotels=1)
    seen += check_game(env(2, preset("arena", dealt_deeds=14, start_cash=9000), edition=scarce), 1, 1500, 25)
    assert seen.keys() == {*get_args(Waiting), "sale in debt"} - {"over"}


def test_bids_are_shares_of_the_printed_price():
    environment = env()
    environment.reset(seed=1)
    play_until(environment, "auction")
    game, encoding = environment.game, environment.encoding
    view, price = view_of(game, game.awaited[0]), game.squares[game.auction.square].price
    wanted = {"bid least": 1, "bid 50%": price // 2, "bid 300%": 3 * price, "bid cash": view.me.cash}
    assert {name: encoding.command(view, encoding.actions.index(name)).amount for name in wanted} == wanted
    assert encoding.actions[encoding.action(view, Bid(price + 1))] == "bid 100%"


def test_an_offer_is_matched_by_its_deeds_and_then_by_its_cash():
    game = Game(["ann", "bob", "cy"], preset("arena", dealt_deeds=2), seed=1)
    seat, to, encoding = game.turn, (game.turn + 2) % 3, Encoding(players=3)
    mine, theirs = game.players[seat].deeds, game.players[to].deeds

    def name(give, get):
        action = encoding.action(view_of(game, seat), Offer(to, give, get))
        return None if action is None else encoding.actions[action]

    assert name(Bundle(mine[:1]), Bundle(cash=game.squares[mine[0]].price + 3)) == f"offer {mine[0]} to +2 for 100%"
    assert name(Bundle(cash=1), Bundle(theirs[:1])) == f"offer 50% for {theirs[0]}"
    assert name(Bundle(mine[:1], cash=20), Bundle(theirs[:1])) == f"offer {mine[0]} for {theirs[0]}"
    assert name(Bundle(mine), Bundle()) is None
    assert encoding.action(view_of(game, seat), Resign()) is None


def test_a_policy_that_never_ends_its_turn_gets_the_defaults():
    """In City a mortgage costs nothing, so this could go on for ever."""
    environment = env(2, preset("arena", load_edition("city"), max_rounds=3), edition="city", offers=False)
    environment.reset(seed=1)
    names, steps = environment.encoding.actions, Counter()
    while environment.game.outcome is None:
        legal = [names[action] for action in environment.last()[0]["action_mask"].nonzero()[0]]
        steps[environment.agent_selection, environment.game.turn, environment.game.round] += 1
        play(environment, next((x for x in legal if x.startswith(("mortgage", "redeem", "buy"))), legal[0]))
        assert max(steps.values()) <= 200
    assert max(steps.values()) == 200
