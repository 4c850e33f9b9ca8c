"""Faults of a cluster with three brokers, under `rentier load --verify`. A test and a benchmark share them."""
