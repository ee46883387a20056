"""Teaching the tactical case base, from fights between two squads."""
