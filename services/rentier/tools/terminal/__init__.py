"""The terminal client, with which a person plays through `rentier play`. Private."""
