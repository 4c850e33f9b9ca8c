"""`rentier tournament run` and `check`, which host a tournament from a sign-up sheet. Private."""
