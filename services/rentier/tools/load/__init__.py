"""`rentier load`: a crowd of outside players who measure a server through its public API."""
