"""Running a league in a folder, round after round, so that it can be stopped and resumed."""

import re
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from broodcase.config.bot import BotConfig
from broodcase.config.builds import Build, as_yaml
from broodcase.config.openbw import OpenBWConfig
from broodcase.errors import InputError
from broodcase.files import check_output_folder, replacing
from broodcase.game.ids import Race
from broodcase.lab.jobs import Pool, Progress
from broodcase.lab.league import breeding, plans, real, trials
from broodcase.lab.league.entrants import as_player, real_opponents, starting_lines, starting_opponents
from broodcase.lab.league.numbers import USUAL_SETTINGS, starting_numbers
from broodcase.lab.league.retaining import case_base, forget_surplus
from broodcase.lab.league.rounds import AnyTrial, PlannedTrial, Quotas, Round
from broodcase.lab.league.state import LeagueState, Ledger, Opponent
from broodcase.lab.league.table import LeagueTable
from broodcase.lab.snapshot import Snapshot

STATE_FILE, CASES_FILE, START_FILE, LINES_FOLDER = "league.npz", "cases.npz", "start.npz", "lines"
_ROUNDS_BETWEEN_SELVES, _SELVES = 4, 2


class LeagueSetup(NamedTuple):
    """What a league is started with. When it is resumed, new `builds` and `opponents` join the old."""

    config: BotConfig
    builds: Sequence[tuple[str, Build]]
    opponents: Sequence[str]
    maps: Sequence[str]
    seed: int = 0
    settings: tuple[str, ...] = USUAL_SETTINGS
    scale: float = 1  # of the trials in a round
    game_data: Path | None = None
    openbw: OpenBWConfig | None = None  # its bots are opponents too
    learned_micro: bool = True  # of the opponents that are builds
    plans: int | None = None  # in a round, whatever the scale; like the next
    real_games: int | None = None


class League:
    """A league and its folder. A folder that holds one already goes on from its last whole round.

    league = League(Path("mine"), setup)
    with Pool(resume=True) as pool:
        while league.rounds < 6:
            league.play_round(pool)
    """

    def __init__(self, folder: Path, setup: LeagueSetup) -> None:
        _check(setup.config)
        self._folder, self._setup, race = folder.absolute(), setup, setup.config.race
        self._first_numbers = starting_numbers(setup.config, setup.settings)
        fresh = Ledger(
            terms={"race": race.name},
            lines=starting_lines(setup.builds, race),
            opponents=starting_opponents(setup.opponents, race, setup.learned_micro),
            numbers=self._first_numbers,
        )
        if setup.openbw:
            fresh.opponents |= real_opponents(setup.openbw, fresh.opponents)
        if not LeagueTable(fresh).races:
            raise InputError("none of the builds is meant for the race of any opponent")
        Snapshot([setup.config], setup.maps, setup.game_data)  # refuses a bad file before anything is written
        self._state = _resumed(folder, fresh)
        if self._state.ledger.rounds:
            self._publish()

    @property
    def rounds(self) -> int:
        """How many have been played, besides the first, in which the lines play as they were given."""
        return self._state.ledger.rounds - 1

    def play_round(self, pool: Pool, on_result: Progress | None = None) -> None:
        ledger, setup = self._state.ledger, self._setup
        config = setup.config
        if ledger.rounds:
            strategy = config.strategy.model_copy(update={"cases": self._folder / CASES_FILE})
            config = config.model_copy(update={"strategy": strategy})
        given = {"plans": setup.plans, "real_games": setup.real_games}
        quotas = Quotas().scaled(setup.scale)._replace(**{k: n for k, n in given.items() if n is not None})
        this = Round(
            self._state,
            config,
            setup.maps,
            self._folder,
            quotas,
            setup.seed,
            [*self._first_numbers],
            setup.openbw,
        )
        for trials_of_stage in (
            this.surveys,
            this.plannings,
            this.main_trials,
            this.further_games,
            *[this.real_game] * quotas.real_games,
            this.closing_trials,
        ):
            self._play(trials_of_stage(), config, pool, on_result)
        breeding.tune_numbers(ledger)
        forget_surplus(self._state)
        ledger.rounds += 1
        self._publish()
        self._keep_self()
        self._state.save(self._folder / STATE_FILE)

    def report(self) -> dict[str, Any]:
        """How the league stands, as `league --json` prints it."""
        ledger, table = self._state.ledger, LeagueTable(self._state.ledger)
        return {
            "rounds": self.rounds,
            "matches": ledger.matches,
            "errors": ledger.errors,
            "cpu_minutes": round(ledger.cpu_seconds / 60, 1),
            "cases": len(case_base(self._state, table, self._setup.config.race)),
            "rating": [{"elo": round(elo), "sd": round(doubt)} for elo, doubt in table.bot_ratings()],
            "lines": [
                {
                    "line": name,
                    "against": race.name,
                    "chance": round(table.chance_to_win(name, race), 2),
                    "games": sum(record[:2] == (name, race) for record in ledger.records),
                    "origin": ledger.lines[name].origin,
                }
                for race in table.races
                for name in table.best_lines(race)
            ],
            "tuned": {
                name: number
                for name, number in ledger.numbers.items()
                if number != self._first_numbers.get(name)
            },
        }

    def _play(
        self, planned: Sequence[PlannedTrial], config: BotConfig, pool: Pool, on_result: Progress | None
    ) -> None:
        ledger = self._state.ledger
        rivals = (
            as_player(name, one, self._folder)
            for name, one in ledger.opponents.items()
            if one.kind in ("settings", "self")
        )
        files = Snapshot(
            [config, *(rival.config for rival in rivals)], self._setup.maps, self._setup.game_data
        )
        # A process keeps its analyses of only a few maps.
        planned = sorted(planned, key=lambda plan: plan.trial.map)
        results = pool.map(partial(_play_trial, files), [plan.trial for plan in planned], on_result)
        for plan, result in zip(planned, results, strict=True):
            plan.conclude(result)
            ledger.matches += len(result.get("endings", ()))
            ledger.errors += result.get("errors", 0)
            ledger.cpu_seconds += result["cpu_seconds"]

    def _publish(self) -> None:
        """Write the case base, and each line that has been planned as a build that `--build` plays."""
        ledger = self._state.ledger
        case_base(self._state, LeagueTable(ledger), self._setup.config.race).save(self._folder / CASES_FILE)
        (self._folder / LINES_FOLDER).mkdir(exist_ok=True)
        for name, line in ledger.lines.items():
            if line.parent:
                with replacing(self._folder / LINES_FOLDER / (re.sub(r"\W+", "_", name) + ".yaml")) as stream:
                    stream.write(as_yaml(line.build))

    def _keep_self(self) -> None:
        """Now and then the bot as it stands joins its opponents, in place of its oldest self."""
        ledger = self._state.ledger
        if self.rounds % _ROUNDS_BETWEEN_SELVES:
            return
        name = f"round-{self.rounds}.npz" if self.rounds else START_FILE
        with replacing(self._folder / name) as stream:
            stream.write((self._folder / CASES_FILE).read_bytes())
        ledger.opponents[f"itself after round {self.rounds}"] = Opponent(
            kind="self", race=self._setup.config.race, source=name
        )
        for old in [name for name, one in ledger.opponents.items() if one.kind == "self"][:-_SELVES]:
            del ledger.opponents[old]


def _play_trial(files: Snapshot, trial: AnyTrial) -> dict[str, Any]:
    match trial:
        case plans.Survey():
            return plans.survey(files, trial)
        case plans.Planning():
            return plans.plan(trial)
        case real.RealTrial():
            return real.play(files, trial)
    return trials.play(files, trial)


def _check(config: BotConfig) -> None:
    """Refuse settings that a league would have to ignore."""
    strategy = config.strategy
    conflicts = {
        "a race of its own, not Random": config.race == Race.Random,
        "to choose the bot's strategy itself: only `strategy.neighborhoods` may be set": (
            strategy != type(strategy)(neighborhoods=strategy.neighborhoods)
            or "strategy" in config.managers.replace
        ),
        "a micro that holds still, without `micro.learn_to`": config.micro.learn_to is not None,
    }
    if needs := [need for need, is_unmet in conflicts.items() if is_unmet]:
        raise InputError(f"a league needs {needs[0]}")


def _resumed(folder: Path, fresh: Ledger) -> LeagueState:
    """The state in the folder, with any new lines, opponents and numbers; or else a new state."""
    check_output_folder(folder)
    if not (folder / STATE_FILE).exists():
        if folder.is_dir() and any(folder.iterdir()):
            raise InputError(f"{folder}: holds other files and no league; name a new or empty folder")
        folder.mkdir(parents=True, exist_ok=True)
        (state := LeagueState(fresh)).save(folder / STATE_FILE)
        return state
    state = LeagueState.load(folder / STATE_FILE)
    ledger = state.ledger
    if ledger.terms != fresh.terms:
        raise InputError(f"{folder}: holds a league for {ledger.terms['race']}, not {fresh.terms['race']}")
    for name, line in fresh.lines.items():
        if ledger.lines.setdefault(name, line).build.steps != line.build.steps:
            raise InputError(f"{folder}: its line {name!r} has other steps; give the new build another name")
    for name, opponent in fresh.opponents.items():
        if ledger.opponents.get(name, opponent).kind != opponent.kind:
            raise InputError(
                f"{folder}: its opponent {name!r} was played in another way, and its rating must hold still"
            )
    ledger.opponents |= fresh.opponents
    ledger.numbers = fresh.numbers | ledger.numbers
    return state
