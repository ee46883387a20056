"""The BWAPI client protocol on both transports, and the client loop."""
