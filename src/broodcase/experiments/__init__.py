"""Measuring: the papers' tables, the engine's fidelity to OpenBW, and benchmarks."""
