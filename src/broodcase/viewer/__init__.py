"""Showing what happened: the page of a match, reports on stored files, tables and plots."""
