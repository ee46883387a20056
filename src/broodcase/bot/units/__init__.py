"""Managers that choose each fighting unit's next action, and the commander that sends every order."""
