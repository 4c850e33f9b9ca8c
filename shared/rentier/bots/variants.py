"""What the house bots that try to win do about rules that classic lacks."""

from functools import partial

from rentier.bots import districts, towers
from rentier.bots.bot import Bot
from rentier.bots.tactics import leave_jail
from rentier.bots.valuation import building_yield, gain
from rentier.bots.view import View
from rentier.rules.commands import Build, Choose, Command, Decline, Join, Mortgage, Play, Sell, SellGroup, Upgrade
from rentier.rules.steps import Choice


class VariantAware(Bot):
    """The base of `buyer`, `cautious` and `trader`."""

    # Set once the game is seen to need neither `_before_roll` nor `_before_end`, which are then not worth a call.
    _is_classic = False

    def _before_roll(self, view: View) -> Command | None:
        early = view.options.build_before_roll
        self._is_classic = not (early or view.edition.mechanics)
        if early and view.sites and isinstance(build := self.on_end(view), Build):
            return build
        return self._before_end(view)

    def _before_end(self, view: View) -> Command | None:
        mechanics = view.edition.mechanics
        if "towers" in mechanics:
            return towers.own_move(view, self._spare(view))
        if "sides" in mechanics:
            return _move_of_a_side(view, self._spare(view))
        if "districts" in mechanics:
            return districts.own_move(view, self._spare(view))
        return _cash_in(view) or _kept_card(view)

    def _spare(self, view: View) -> int:
        """How much of its cash it is ready to spend."""
        return view.me.cash

    def on_supply(self, view: View) -> Command | None:
        return towers.buy_supply(view, self._spare(view))

    def on_swap(self, view: View) -> Command | None:
        return towers.swap(view)

    def on_target(self, view: View) -> Command | None:
        return towers.target(view)

    def on_reply(self, view: View) -> Command | None:
        return (towers.reply if "towers" in view.edition.mechanics else districts.use_waiver)(view, self._spare(view))

    def on_side(self, view: View) -> Command | None:
        """A monopolist's buildings earn twice as much for their price."""
        return Join("monopolist")

    def on_plan(self, view: View) -> Command | None:
        return districts.plan(view)

    def on_choose(self, view: View) -> Command | None:
        if (choice := view.choice) is None:
            return None
        best = max(choice.squares, key=partial(_merit, view, choice))
        return Decline() if choice.may_decline and _merit(view, choice, best) < 0 else Choose(best)

    def on_upgrade(self, view: View) -> Command | None:
        """A level repays its price within a lap or two, so it is worth having unless the race is nearly won."""
        edition = view.edition
        nearly_won = 0 < edition.winning_cash <= view.me.means + view.options.salary
        return None if nearly_won or not edition.level_salary else Upgrade()


def _move_of_a_side(view: View, spare: int) -> Command | None:
    """A monopolist earns nothing in jail. Either side can build without a whole group."""
    if view.waiting == "roll":
        return leave_jail(view) if view.me.jailed and view.me.side == "monopolist" else None
    sites = [site for site in view.sites if view.squares[site].house_price <= spare]
    return Build(max(sites, key=partial(building_yield, view))) if sites else None


def _cash_in(view: View) -> Command | None:
    """Sells up, once that would raise the cash that wins."""
    if not 0 < view.edition.winning_cash <= view.me.means:
        return None
    moves = (kind(deed) for kind in (Mortgage, Sell, SellGroup) for deed in view.me.deeds)
    return next(filter(view.allows, moves), None)


def _kept_card(view: View) -> Command | None:
    """A house is always welcome. A swap is saved until it makes a whole group."""
    for card in view.edition.cards if view.me.kept else ():
        is_playable = card.id in view.me.kept and view.allows(Play(card.id))
        if is_playable and (card.effect == "free_house" or _swap_completes_a_group(view)):
            return Play(card.id)
    return None


def _swap_completes_a_group(view: View) -> bool:
    me = view.me
    loose = {view.group(deed) for deed in me.deeds if not view.is_mortgaged(deed)}.difference(me.groups)
    missing = ([deed for deed in group if view.owner(deed) != me.seat] for group in loose)
    return len(loose) > 1 and any(len(deeds) == 1 and view.rent(deeds[0]) for deeds in missing)


def _merit(view: View, choice: Choice, square: int) -> float:
    match choice.topic:
        case "free_house":
            return building_yield(view, square) * view.squares[square].house_price
        case "railroad" | "free_block" | "clear_hazard":
            return districts.site_merit(view, choice.topic, square)
        case "swap_take" | "auction":
            return gain(view, view.me, [square])
        case "swap_give":
            return gain(view, view.me, [] if choice.taken is None else [choice.taken], [square])
    salary = view.options.salary if square <= view.me.at else 0
    fare = view.squares[view.me.at].price * (choice.topic == "travel")
    return salary - fare + _of_landing(view, square, is_free=choice.topic == "free_square")


def _of_landing(view: View, square: int, *, is_free: bool) -> float:
    printed, owner, me = view.squares[square], view.owner(square), view.me
    if not view.group(square):
        harm = {"go_to_jail": view.options.jail_fine, "tower_tax": view.options.start_cash}.get(
            printed.kind, printed.tax
        )
        return view.pot if printed.kind == "parking" else -harm
    if owner is not None:
        return 0 if owner == me.seat else -view.rent(square)
    if is_free:
        return gain(view, me, [square])
    if printed.price > me.cash:
        return -printed.price if "must_buy" in view.edition.mechanics else 0
    # A deed is worth a little more than it costs, and much more if it makes a group.
    return gain(view, me, [square]) - printed.price * 0.8
