"""A StarCraft: Brood War bot that learns from cases."""

RELEASE = "0.1.0"  # case bases record it, and pyproject.toml takes the version from here
