"""Managers that find out and remember: what the enemy has, and what the player has."""
