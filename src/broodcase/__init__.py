"""A StarCraft: Brood War bot that learns from cases."""
