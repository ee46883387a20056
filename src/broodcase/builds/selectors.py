"""The paper's six build-order selectors."""

from typing import Literal

SelectorName = Literal["rand", "nns", "cfs", "gms", "rms", "cns"]
Preset = Literal["default", "paper"]
