"""The commands for tokens, codes and accounts. Private."""
