"""The experiments of abilities.json: one module for each group of its sections."""
