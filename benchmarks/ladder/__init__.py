"""The benchmarks of ladders."""
