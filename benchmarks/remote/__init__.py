"""Remote bots: what their moves cost the server, how long each waits, and what their games hold in memory."""
