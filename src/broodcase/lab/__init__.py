"""Training, matches in bulk, experiments and reports."""
