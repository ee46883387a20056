"""Where two case bases act differently. Both are asked about the same situations, and the answers tallied."""
