"""Pages for watching, playing and directing. All that they show comes through the gateway."""
