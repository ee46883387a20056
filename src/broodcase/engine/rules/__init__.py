"""Brood War's rules, as plain functions over the structs of state.py. Numba compiles them.

Start at clock.py, which plays one frame. Nothing here allocates or raises, and only the checked build checks
an index. Names that end in `_fine` are in 1/256 of a pixel, and hit points, shields and energy are in 1/256
too. A heading is 0 to 255, clockwise from north. A reference to a unit is never null: it is `g.nobody`, or a
unit that may have died, so test `alive`.
"""
