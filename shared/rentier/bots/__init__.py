"""Write a bot by subclassing `Bot` or a house bot. The names listed here are public; the modules are private."""

from rentier.bots.asking import ask, next_move, view_of
from rentier.bots.bot import Bot
from rentier.bots.buyer import Buyer
from rentier.bots.cautious import Cautious
from rentier.bots.erratic import Erratic
from rentier.bots.expert import Expert
from rentier.bots.trader import Trader
from rentier.bots.view import View

__all__ = ["Bot", "Buyer", "Cautious", "Erratic", "Expert", "Trader", "View", "ask", "next_move", "view_of"]
