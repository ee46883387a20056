"""What a navigation case base records of each run that trained it: the scenario, the seed and the release."""

from collections.abc import Sequence
from pathlib import Path

from pydantic import ValidationError

from broodcase import RELEASE
from broodcase.config.loading import YAML_SUFFIXES, first_fault, load
from broodcase.config.maps import MapConfig
from broodcase.config.scenarios import Scenario
from broodcase.errors import InputError, blaming
from broodcase.lab.training.map_scenarios import read_scenario
from broodcase.navigation.cases import NavigationCases, Origin
from broodcase.shipped import is_bare_name

# The sections left out can name code, which a stored file must never cause to run.
_RULES = set(Scenario.model_fields) - {"learner", "reward", "study"}


def portable(scenario: Scenario) -> Scenario:
    """The same games, from any folder: a YAML map is written into it, and other paths are made absolute."""
    game_map, game_data = scenario.map, scenario.game_data and scenario.game_data.absolute()
    if isinstance(game_map, str) and not is_bare_name(game_map):
        path = Path(game_map)
        game_map = load(path, MapConfig) if path.suffix.lower() in YAML_SUFFIXES else str(path.absolute())
    return scenario.model_copy(update={"map": game_map, "game_data": game_data})


def record_run(base: NavigationCases, scenario: Scenario, seed: int) -> None:
    """A run that is resumed is recorded once."""
    rules = portable(scenario).model_dump(mode="json", by_alias=True, include=_RULES, exclude_none=True)
    if (origin := Origin(rules, seed, RELEASE)) not in base.origins[-1:]:
        base.origins += (origin,)


def bases_and_scenario(
    files: Sequence[Path], scenario: str | None, game_data: Path | None = None
) -> tuple[list[NavigationCases], Scenario]:
    """The bases in these files, and the named scenario, or else the first that one of them records."""
    if scenario is not None:
        rules = read_scenario(scenario, game_data)
        return [NavigationCases.load(file, rules.user_attributes()) for file in files], rules
    bases = [NavigationCases.load(file) for file in files]
    recording = next((place for place, base in enumerate(bases) if base.origins), 0)
    with blaming(files[recording]):
        rules = recorded_scenario(bases[recording])
    return bases, rules.model_copy(update={"game_data": game_data or rules.game_data})


def recorded_scenario(base: NavigationCases) -> Scenario:
    """The scenario that the base was last trained on."""
    if not base.origins:
        raise InputError("does not record its scenario, so name one with --scenario")
    rules = {key: value for key, value in base.origins[-1].scenario.items() if key in _RULES}
    try:
        scenario = Scenario.model_validate(rules)
    except ValidationError as errors:
        fault = first_fault(errors)
        raise InputError(f"its scenario cannot be played ({fault}); name one with --scenario") from None
    if isinstance(scenario.map, str) and not (is_bare_name(scenario.map) or Path(scenario.map).is_file()):
        raise InputError(f"its map {scenario.map!r} is gone; name a scenario with --scenario")
    return scenario
