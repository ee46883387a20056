"""Learning the ability cases from fights on the embedded engine, and scoring them."""
