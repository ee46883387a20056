"""The experiments that were run on OpenBW, rerun on the embedded engine and compared."""
