"""The game service: runs games and plays the host's bots. It writes `games`, and reads `tournaments` and `auctions`."""
