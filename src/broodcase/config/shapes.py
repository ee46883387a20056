"""The shapes that paint a map's ground. Positions are in tiles, and may be fractions."""

from itertools import pairwise
from typing import Annotated, Literal, Self

import numpy as np
from pydantic import Field, model_validator

from broodcase.config.fields import any_case
from broodcase.config.loading import Schema
from broodcase.game.arrays import Bools, Floats

Paint = Literal["low", "high", "very_high", "wall", "ramp", "rough"]
Place = Annotated[float, Field(ge=-256, le=512)]
Length = Annotated[float, Field(gt=0, le=512)]
Corners = Annotated[tuple[tuple[Place, Place], ...], Field(max_length=32)]


class Shape(Schema):
    """One outline, and the kind of ground that fills it.

    >>> pillar = Shape.model_validate({"paint": "wall", "circle": [8, 8, 3]})
    >>> pillar.covers(np.array([9.0, 12.0]), np.array(9.0)).tolist()
    [True, False]
    """

    paint: Annotated[Paint, any_case(Paint)]
    rect: tuple[Place, Place, Length, Length] | None = None  # left, top, width, height
    circle: tuple[Place, Place, Length] | None = None  # x, y, radius
    polygon: Annotated[Corners, Field(min_length=3)] | None = None
    line: Annotated[Corners, Field(min_length=2)] | None = None
    width: Length = 3  # of a line

    @model_validator(mode="after")
    def _has_one_outline(self) -> Self:
        if sum(map(bool, (self.rect, self.circle, self.polygon, self.line))) != 1:
            raise ValueError("give exactly one of rect, circle, polygon and line")
        return self

    def covers(self, x: Floats, y: Floats) -> Bools:
        """Whether each point lies inside; `x` and `y` are broadcast against each other."""
        inside = np.zeros(np.broadcast_shapes(x.shape, y.shape), np.bool_)
        if self.rect:
            left, top, width, height = self.rect
            inside |= (x >= left) & (x < left + width) & ((y >= top) & (y < top + height))
        if self.circle:
            inside |= (x - self.circle[0]) ** 2 + (y - self.circle[1]) ** 2 <= self.circle[2] ** 2
        if self.polygon:
            for (x0, y0), (x1, y1) in pairwise((*self.polygon, self.polygon[0])):
                inside ^= ((y0 > y) != (y1 > y)) & (
                    ((x - x0) * (y1 - y0) < (y - y0) * (x1 - x0)) == (y1 > y0)
                )
        for (x0, y0), (x1, y1) in pairwise(self.line or ()):
            dx, dy = x1 - x0, y1 - y0
            along = (((x - x0) * dx + (y - y0) * dy) / max(dx * dx + dy * dy, 1e-6)).clip(0, 1)
            inside |= (x - x0 - along * dx) ** 2 + (y - y0 - along * dy) ** 2 <= (self.width / 2) ** 2
        return inside
