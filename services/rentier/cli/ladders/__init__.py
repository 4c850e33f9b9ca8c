"""`rentier ladder`, `rentier submit` and `rentier trial`."""
