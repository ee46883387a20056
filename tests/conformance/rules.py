"""What a BWAPI client sees. Each rule yields, for each case in a step that it applies to, whether it held."""

from broodcase.game.ids import CommandType, EventType, Order, UnitType
from broodcase.game.map import TILE_PX
from broodcase.game.tables import UNITS

RULES = []
GEYSER, LARVA, EGG = UnitType.Resource_Vespene_Geyser, UnitType.Zerg_Larva, UnitType.Zerg_Egg
DRONE, ZERGLING = UnitType.Zerg_Drone, UnitType.Zerg_Zergling


def rule(check):
    RULES.append(check)
    return check


def own_morphs(step):
    """The id, the old row and the new row of each unit that morphs and is the player's afterwards."""
    for unit, _ in step.having("Morph"):
        if unit in step.before and unit in step.now and step.own(step.now[unit]):
            yield unit, step.before[unit], step.now[unit]


def own_creations(step):
    for unit, events in step.having("Create") if step.number else ():
        if step.own(step.now[unit]):
            yield step.now[unit], events


def ordered(step, frames_ago, *kinds):
    return [order for order in step.orders.get(step.number - frames_ago, ()) if order.type in kinds]


# Events


@rule
def the_match_opens_with_match_start_and_fifty_minerals(step):
    if step.number == 0:
        yield step.kinds[0] == EventType.MatchStart and step.player[:2] == (50, 0)


@rule
def frame_zero_brings_every_own_and_neutral_unit(step):
    if step.number == 0:
        yield set(step.match.map.neutrals["id"].tolist()) < step.now.keys()
        for unit, row in step.now.items():
            shown = ["Show"] if row["is_visible_to"][step.match.self_id] else []
            yield not step.enemy(row) and step.events[unit] == ["Create", "Complete", "Discover", *shown]


@rule
def neutrals_in_fog_evade_on_frame_one_without_hide(step):
    for unit, row in step.before.items() if step.number == 1 else ():
        if not row["is_visible_to"][step.match.self_id]:
            yield step.events.get(unit) == ["Evade"]


@rule
def match_frame_is_the_last_event(step):
    yield step.kinds.index(EventType.MatchFrame) == len(step.kinds) - 1


@rule
def units_come_by_discover_and_go_by_evade(step):
    yield step.now.keys() - step.before.keys() == dict(step.having("Discover")).keys()
    yield step.before.keys() - step.now.keys() == dict(step.having("Evade")).keys()


@rule
def no_event_names_a_unit_that_stayed_out_of_sight(step):
    for unit in step.events:
        yield unit in step.now or unit in step.before


@rule
def a_unit_born_finished_is_complete_before_it_is_discovered(step):
    for row, events in own_creations(step):
        if row["is_completed"]:
            yield events == ["Create", "Complete", "Discover", "Show"]


@rule
def a_unit_appears_when_work_on_it_starts(step):
    for row, events in own_creations(step):
        if not row["is_completed"]:
            yield events == ["Create", "Discover", "Show"]


@rule
def an_enemy_seen_for_the_first_time_has_complete_and_no_create(step):
    for unit, events in step.having("Discover"):
        row = step.now[unit]
        if step.enemy(row) and not step.past[unit] and "Create" not in events and row["is_completed"]:
            yield events == ["Complete", "Discover", "Show"]


@rule
def an_enemy_seen_again_has_discover_and_show(step):
    for unit, events in step.having("Discover"):
        row, completed = step.now[unit], step.last(unit, "Complete")[1]
        if step.enemy(row) and completed == row["type"] and step.last(unit, "Morph")[0] is None:
            yield events == ["Discover", "Show"]


@rule
def an_enemy_lost_from_sight_has_hide_then_evade(step):
    for unit, events in step.having("Evade"):
        if step.enemy(step.before[unit]) and "Destroy" not in events:
            yield events == ["Hide", "Evade"]


@rule
def a_death_is_hide_evade_destroy(step):
    for _, events in step.having("Destroy"):
        yield events == ["Hide", "Evade", "Destroy"]


@rule
def the_id_of_a_dead_unit_is_not_used_again(step):
    for unit in step.events:
        yield step.last(unit, "Destroy")[0] is None


# Fog


@rule
def own_units_go_only_by_dying(step):
    for unit, events in step.having("Evade"):
        if step.own(step.before[unit]):
            yield "Destroy" in events


@rule
def an_enemy_that_is_shown_is_beside_a_visible_tile(step):
    for row in filter(step.enemy, step.now.values()):
        x, y = row["x"] // TILE_PX, row["y"] // TILE_PX
        yield step.visible[max(0, x - 3) : x + 4, max(0, y - 3) : y + 4].any()


@rule
def an_enemy_keeps_its_energy_queue_and_timers_secret(step):
    secrets = "energy", "queue_length", "remaining_build_frames", "remaining_train_frames"
    for row in filter(step.enemy, step.now.values()):
        yield not any(
            row[field] for field in (*secrets, "remaining_research_frames", "remaining_upgrade_frames")
        )


@rule
def an_enemy_egg_does_not_say_what_it_hatches(step):
    for row in filter(step.enemy, step.now.values()):
        if row["type"] == EGG:
            yield row["build_type"] == UnitType.NONE


@rule
def an_undetected_enemy_shows_its_type_but_no_hit_points_or_order(step):
    for row in filter(step.enemy, step.now.values()):
        if not row["is_detected"]:
            yield (row["hp"], row["shields"], row["order"]) == (0, 0, Order.Unknown) and row[
                "type"
            ] < UnitType.NONE


@rule
def an_own_worker_in_a_refinery_stays_in_view(step):
    for row in filter(step.own, step.now.values()):
        if row["order"] == Order.HarvestGas:
            yield row["is_visible_to"][step.match.self_id] and row["transport"] == -1


# Training


@rule
def a_unit_in_training_waits_in_its_building_with_a_tenth_of_its_hit_points(step):
    for row, _ in own_creations(step):
        if not row["is_completed"] and UNITS.can_move[row["type"]]:
            makers = [other for other in step.now.values() if UNITS.can_produce[other["type"]]]
            yield any((maker["x"], maker["y"]) == (row["x"], row["y"]) for maker in makers)
            yield abs(row["hp"] - UNITS.max_hp[row["type"]] / 10) <= 1


@rule
def a_worker_is_complete_301_frames_after_create(step):
    for unit, _ in step.having("Complete"):
        created, kind = step.last(unit, "Create")
        if created and kind in (UnitType.Terran_SCV, UnitType.Protoss_Probe) and step.own(step.now[unit]):
            yield step.number - created == 301


# Ids through morphs


@rule
def an_egg_keeps_its_id_and_hatches_18_frames_after_its_build_time(step):
    for unit, _, new in own_morphs(step):
        laid, kind = step.last(unit, "Morph")
        if kind == EGG:
            yield step.number - laid == UNITS.build_frames[new["type"]] + 18 and not new["is_completed"]


@rule
def a_hatchling_is_complete_15_frames_later(step):
    for unit, _ in step.having("Complete"):
        hatched, kind = step.last(unit, "Morph")
        if kind in (DRONE, ZERGLING, UnitType.Zerg_Overlord) and step.own(step.now[unit]):
            yield step.number - hatched == 15


@rule
def the_second_zergling_is_born_as_the_first_is_complete(step):
    twins = [unit for unit, _ in step.having("Complete") if step.now[unit]["type"] == ZERGLING]
    if born := ["Create" in step.events[unit] for unit in twins if step.own(step.now[unit])]:
        yield 2 * sum(born) == len(born)


@rule
def a_drone_becomes_its_building_and_frees_its_supply(step):
    for _, old, new in own_morphs(step):
        if old["type"] == DRONE:
            yield UNITS.is_building[new["type"]] and step.supply_taken == -2


@rule
def a_refinery_takes_the_id_of_its_geyser(step):
    for unit, row in step.now.items():
        if (
            step.own(row)
            and UNITS.is_refinery[row["type"]]
            and unit in step.events
            and not row["is_completed"]
        ):
            yield step.events[unit] == ["Morph", "Renegade"] and step.before[unit]["type"] == GEYSER


@rule
def an_extractor_destroys_its_drone(step):
    for _, _, new in own_morphs(step):
        if new["type"] == UnitType.Zerg_Extractor:
            yield any(step.before[unit]["type"] == DRONE for unit, _ in step.having("Destroy"))


@rule
def a_cancelled_refinery_leaves_a_geyser_with_a_new_id(step):
    for order in ordered(step, 4, CommandType.Cancel_Construction, CommandType.Cancel_Morph):
        destroyed, kind = step.last(order.unit, "Destroy")
        if destroyed and UNITS.is_refinery[kind]:
            geysers = [unit for unit, row in step.now.items() if row["type"] == GEYSER]
            yield destroyed == step.number - 1 and max(geysers) > order.unit


@rule
def a_new_geyser_comes_a_frame_after_its_refinery_goes(step):
    for unit, _ in step.having("Create") if step.number else ():
        if step.now[unit]["type"] == GEYSER:
            yield any(step.last(other, "Destroy")[0] == step.number - 1 for other in list(step.past))


@rule
def a_building_that_morphs_keeps_its_id_and_is_unfinished_again(step):
    for unit, _, new in own_morphs(step):
        if new["type"] in (UnitType.Zerg_Lair, UnitType.Zerg_Sunken_Colony):
            yield not new["is_completed"] and step.last(unit, "Complete")[0] is not None


@rule
def a_tank_keeps_its_id_through_siege(step):
    for unit, _, new in own_morphs(step):
        if new["type"] == UnitType.Terran_Siege_Tank_Siege_Mode:
            yield step.last(unit, "Complete")[1] == UnitType.Terran_Siege_Tank_Tank_Mode


# Money


@rule
def a_workers_building_is_paid_for_when_it_is_placed(step):
    placed = [
        row for row, _ in own_creations(step) if not (row["is_completed"] or UNITS.is_addon[row["type"]])
    ]
    placed += [new for _, old, new in own_morphs(step) if old["type"] in (DRONE, GEYSER)]
    if prices := [UNITS.minerals[row["type"]] for row in placed if UNITS.is_building[row["type"]]]:
        yield step.paid(sum(prices))


@rule
def a_cancelled_building_returns_three_quarters_of_its_price(step):
    for order in ordered(step, 3, CommandType.Cancel_Construction, CommandType.Cancel_Morph):
        if UNITS.is_building[kind := step.before[order.unit]["type"]]:
            yield step.paid(-(UNITS.minerals[kind] * 3 // 4), frames=3)


@rule
def uncompensated_a_larva_is_paid_for_at_three_frames_and_is_an_egg_at_four(step):
    if step.compensated:
        return
    for order in ordered(step, 3, CommandType.Morph):
        if step.before[order.unit]["type"] == LARVA:
            yield step.paid(UNITS.minerals[order.extra]) and step.now[order.unit]["type"] == LARVA
    for order in ordered(step, 4, CommandType.Morph):
        if step.before[order.unit]["type"] == LARVA:
            yield step.events.get(order.unit) == ["Morph"] and step.now[order.unit]["type"] == EGG
            yield step.supply_taken >= UNITS.supply[order.extra]
