"""Scenarios played in bulk: their rules, the scripted baselines, training and the experiments."""
