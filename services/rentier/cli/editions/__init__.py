"""`rentier edition`."""
