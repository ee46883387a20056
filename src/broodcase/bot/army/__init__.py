"""Managers that form squads, give them jobs and say where they stand."""
