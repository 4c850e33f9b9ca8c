"""Takes bids and names the winner. It writes `auctions`, and reads `games`. Private."""
