"""When and where units use their abilities. It is NumPy alone, and training runs the same code."""
