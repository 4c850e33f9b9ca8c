"""What every service runs on: the writer, the projector, and what they are handed. Private."""
