"""Scenarios as environments for other learners: `batched` in arrays, and `parallel` for PettingZoo."""
