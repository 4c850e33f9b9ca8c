"""A cluster on this machine, for `make cluster`, the tests and the benchmarks. Import it from the checkout."""
