"""How the bot steers its units in a fight."""

from typing import Annotated, Literal

from broodcase.config.fields import CaseBasePath, FilePath, any_case
from broodcase.config.loading import Schema
from broodcase.navigation.fighting.scripts import ScriptName

MicroPolicy = Literal["learned", "attack-move", ScriptName]


class MicroConfig(Schema):
    policy: Annotated[MicroPolicy, any_case(MicroPolicy)] = "learned"
    cases: CaseBasePath | None = None  # a navigation case base; by default the shipped one
    learn_to: FilePath | None = None  # go on learning in this file, which starts as a copy of `cases`
    learn_from: FilePath | None = None  # a ladder's read folder, which it copies `learn_to`'s folder over
