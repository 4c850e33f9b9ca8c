"""Duplicate: Swiss rounds in which each table plays the same dice once from every seat."""

from rentier.domain.pairing.formats.swiss import Swiss


class Duplicate(Swiss):
    rotates_seats = True
