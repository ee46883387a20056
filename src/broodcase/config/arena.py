"""The maps that cases are made and scored on: the four kinds of Weber and Mateas."""

MAPS = ("close", "medium", "far", "blocked")
