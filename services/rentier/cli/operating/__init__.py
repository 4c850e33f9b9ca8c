"""The commands of an operator. Private."""
