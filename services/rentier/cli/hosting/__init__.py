"""The parts of `rentier tournament run`."""
