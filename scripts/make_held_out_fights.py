"""Remakes the scenario `held-out-fights`. Do so when the scripts or the engine's rules have changed much."""

import yaml

from broodcase.config.loading import SHIPPED
from broodcase.lab.training.armies import HELD_OUT_SIZES, HELD_OUT_TYPES
from broodcase.lab.training.even_fights import FIELD, even_fights

FIGHTS, SEED = 40, 0
DESCRIPTION = (
    "Fights of types and sizes that the shipped base never met, each near to even under the best script."
)

if __name__ == "__main__":
    forces = even_fights(FIGHTS, HELD_OUT_SIZES, HELD_OUT_TYPES, SEED)
    head = yaml.safe_dump(
        {"description": DESCRIPTION, **FIELD}, sort_keys=False, default_flow_style=None, width=200
    )
    lines = [
        f"  - {yaml.safe_dump(each, sort_keys=False, default_flow_style=True, width=1000)}" for each in forces
    ]
    text = f"# Written by scripts/make_held_out_fights.py.\n{head}forces:\n{''.join(lines)}"
    (SHIPPED / "scenarios" / "held-out-fights.yaml").write_text(text, encoding="utf-8")
