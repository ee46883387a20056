"""The viewer: one HTML file that holds a match and all that is needed to show it."""
