"""Planning lines of play against known opponents, on a model that is far quicker than a match."""
