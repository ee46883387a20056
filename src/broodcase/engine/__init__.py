"""The embedded engine, and its BWAPI server."""
