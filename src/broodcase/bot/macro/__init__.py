"""Managers that mine, place buildings and make what the strategy asks for."""
