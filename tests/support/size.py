"""CI has no time for the longest tests at their full size. FULL_SIZE=1 runs them so."""

import os


def sized(*, usual, full):
    return full if os.environ.get("FULL_SIZE") else usual
