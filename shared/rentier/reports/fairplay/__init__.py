"""The fair-play and dice reports: value that changed hands oddly, and dice that look uneven. Private."""
