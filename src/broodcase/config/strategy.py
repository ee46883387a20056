"""How the bot decides what to make."""

from typing import Annotated

from pydantic import field_validator

from broodcase.builds.selectors import SelectorName
from broodcase.config.fields import FilePath, NameOrFile, any_case
from broodcase.config.loading import SHIPPED, Schema, locate
from broodcase.game.names import Preset

SHIPPED_CASES = SHIPPED / "cases" / "build-orders.npz"


class HistoryFolders(Schema):
    """Where each opponent's past matches are kept. The two folders may be the same."""

    read: FilePath | None = None
    write: FilePath | None = None


class StrategyConfig(Schema):
    build: NameOrFile | None = None  # follow this scripted build, a name or a file, and retrieve nothing
    selector: Annotated[SelectorName, any_case(SelectorName)] = "cns"
    preset: Annotated[Preset, any_case(Preset)] = "default"
    cases: FilePath = SHIPPED_CASES
    history: HistoryFolders = HistoryFolders()

    @field_validator("build")
    @classmethod
    def _is_known(cls, build: str | None) -> str | None:
        if build is not None:
            locate("build", "builds", build)
        return build
