"""Case stores, conceptual neighborhoods and selectors. Knows nothing of StarCraft."""
