"""Making the bot better: matches, arenas, training and environments."""
