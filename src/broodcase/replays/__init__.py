"""Replay files and game traces, and the cases drawn from them."""
