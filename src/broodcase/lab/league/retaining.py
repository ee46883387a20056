"""Retaining the cases of the lines' games, and pruning them down to the case base that the bot plays from."""

from collections import Counter

import numpy as np

from broodcase import RELEASE
from broodcase.builds.cases import BuildCases, Game
from broodcase.builds.learned import Learned, LineAgainst, LineTactics, sightings_of
from broodcase.game.arrays import Records
from broodcase.game.ids import Race
from broodcase.lab.league.numbers import Numbers, of_skills
from broodcase.lab.league.state import LeagueGame, LeagueState, Ledger
from broodcase.lab.league.table import LeagueTable, rated_as
from broodcase.lab.planning.skills import fitted

GAMES_KEPT = 14  # of each line against each race, each against another opponent


def retain(state: LeagueState, record: LeagueGame, cases: Records) -> None:
    """Note a line's match. Its sightings are kept for good, and its cases until better ones replace them."""
    ledger = state.ledger
    if record.opponent:
        rows = sightings_of(cases)
        rows["line"] = len(ledger.records)
        state.sightings = np.concatenate([state.sightings, rows])
        ledger.records.append(record)
    cases = cases.copy()
    cases["game"] = len(ledger.kept)
    state.cases = np.concatenate([state.cases, cases])
    ledger.kept.append(record)


def forget_surplus(state: LeagueState) -> None:
    """Keep each line's rehearsal, then its latest wins, and then losses.

    A loss still shows what the line does when it is pressed, and that is all that some lines have to show.
    """
    kept, met, games = state.ledger.kept, set[object](), Counter[object]()
    stays = np.zeros(len(kept), np.bool_)
    for number in sorted(
        range(len(kept)), key=lambda n: (bool(kept[n].opponent), not kept[n].ending.won, -n)
    ):
        record = kept[number]
        if record[:3] not in met and games[record[:2]] <= GAMES_KEPT:
            stays[number] = True
            met.add(record[:3])
            games[record[:2]] += 1
    state.cases = state.cases[stays[state.cases["game"]]]
    state.cases["game"] = (stays.cumsum() - 1)[state.cases["game"]]
    state.ledger.kept = [record for record, stay in zip(kept, stays, strict=True) if stay]


def learned_numbers(ledger: Ledger) -> Numbers:
    """The tuned numbers, with the corrections to the forecast that the battles so far speak for."""
    return ledger.numbers | of_skills(fitted(ledger.battles))


def case_base(state: LeagueState, table: LeagueTable, race: Race) -> BuildCases:
    """The cases of the best lines against each race, with what followed them and the tuned numbers."""
    ledger = state.ledger
    chances = {
        LineAgainst(race, enemy_race, line): round(table.chance_to_win(line, enemy_race), 3)
        for enemy_race in table.races
        for line in table.best_lines(enemy_race)
    }
    places = {(key.line, key.enemy_race): place for place, key in enumerate(chances)}
    results = state.sightings.copy()
    records = [ledger.records[number] for number in results["line"]]
    results["surprise"] = [r.ending.score - table.ratings.chance(rated_as(r), r.opponent) for r in records]
    results["line"] = [places.get((str(r.player), r.enemy_race), -1) for r in records]
    builds = {key: ledger.lines[key.line].build for key in chances}
    tactics = {key: LineTactics(build.ready_supply, build.harassers) for key, build in builds.items()}
    learned = Learned(chances, results[results["line"] >= 0], {race: learned_numbers(ledger)}, tactics)
    games = tuple(Game(race, r.enemy_race, r.ending.won, str(r.player)) for r in ledger.kept)
    made_by = {"source": "league", "rounds": ledger.rounds, "matches": ledger.matches, "release": RELEASE}
    everything = BuildCases(games, state.cases, made_by, learned)
    return everything.only([n for n, game in enumerate(games) if (game.line, game.enemy_race) in places])
