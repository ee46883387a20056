"""The vocabulary of the game: types and their tables, the frame a player sees, commands and terrain."""
