"""StarCraft's own map files (.scm and .scx), and the tilesets that say what their tiles are like."""
