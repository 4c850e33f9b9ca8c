"""Ways to run rentier as a cluster. None of this is in the wheel."""
