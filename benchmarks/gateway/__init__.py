"""Outside players and spectators, on one `rentier serve`."""
