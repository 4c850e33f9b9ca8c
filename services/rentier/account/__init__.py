"""The account service: keeps players, tokens, revocations and webhooks on the topic `accounts`. Private."""
