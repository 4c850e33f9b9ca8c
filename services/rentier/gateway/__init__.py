"""The public face: identity, limits, and routing to the other services. It writes nothing. Private."""
