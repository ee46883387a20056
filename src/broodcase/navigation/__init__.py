"""Influence maps, navigation cases and Q-learning, after Wender and Watson."""
