"""The programs that fit the house bots. They are not part of the installed package."""
