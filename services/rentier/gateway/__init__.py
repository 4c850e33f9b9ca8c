"""The gateway service: checks each public call's token and limits, and routes it. It stores nothing. Private."""
