"""Benchmarks of gprof2 beside GNU gprof; local.mk runs them."""
