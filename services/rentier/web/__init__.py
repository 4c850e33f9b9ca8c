"""The web app, for watching, playing and directing. All that it shows comes through the gateway."""
