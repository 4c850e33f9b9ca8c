"""Limits the unfinished games of guests. Anybody can make one and walk away, and it is then held for days."""

from rentier.domain.time_controls import PRESETS
from rentier.errors import InputError
from rentier.v1.tournament_service_pb2 import AnnounceTournamentRequest

# A game in play takes about 50 kB of memory, and ten times the size of an edition that it shares with no other.
_LARGE_EDITION_BYTES = 12_000


def limit_guest(announcement: AnnounceTournamentRequest, guest_id: str, games_per_player: int) -> None:
    """`guest_id` stands for an address, which may be a whole classroom."""
    clock, slowest = announcement.terms.clock, PRESETS["days"]
    if any(getattr(clock, span) > getattr(slowest, span) for span in ("decision_ms", "bank_ms", "no_show_ms")):
        raise InputError("A guest's game can have no slower clock than `days`.")
    if announcement.terms.edition.ByteSize() > _LARGE_EDITION_BYTES:
        group, of_one, of_all = "large-edition-guests", max(1, games_per_player // 10), games_per_player
    else:
        group, of_one, of_all = "guests", 3 * games_per_player, 20 * games_per_player
    announcement.admission.creator = f"{group}/{guest_id}"
    announcement.most_per_creator, announcement.most_per_group = of_one, of_all
