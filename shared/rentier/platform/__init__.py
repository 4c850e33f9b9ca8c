"""What every service runs on: the log, the writer and projector, RPC, tokens and settings. Private."""
