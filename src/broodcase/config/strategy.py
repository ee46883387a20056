"""How the bot decides what to make."""

from typing import Annotated

from pydantic import field_validator

from broodcase.builds.selectors import SelectorName
from broodcase.config.fields import CaseBasePath, FilePath, NameOrFile, any_case
from broodcase.config.loading import Schema, locate
from broodcase.game.names import Preset
from broodcase.shipped import SHIPPED_BASES

SHIPPED_CASES = SHIPPED_BASES["build-orders"]


class HistoryFolders(Schema):
    """Where each opponent's past matches are kept. The two folders may be the same."""

    read: FilePath | None = None
    write: FilePath | None = None


class StrategyConfig(Schema):
    build: NameOrFile | None = None  # follow this scripted build, a name or a file, and retrieve nothing
    selector: Annotated[SelectorName, any_case(SelectorName)] = "cns"
    preset: Annotated[Preset, any_case(Preset)] = "default"
    cases: CaseBasePath = SHIPPED_CASES
    history: HistoryFolders = HistoryFolders()

    @field_validator("build")
    @classmethod
    def _is_known(cls, build: str | None) -> str | None:
        if build is not None:
            locate("build", "builds", build)
        return build
