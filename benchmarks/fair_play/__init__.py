"""How many planted pairs the fair-play report finds, and how many honest ones it flags."""
