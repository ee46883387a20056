"""What the losses of an arena have in common: their reviews, summed."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from statistics import mean, median
from typing import TypedDict

from broodcase.game.clock import clock
from broodcase.replays.review import Idleness, Review
from broodcase.replays.review_text import Finding, idleness, in_columns, killers, seconds, units


class TurningPoints(TypedDict):
    """The fights that turned the matches. Worth is minerals plus gas, summed over them."""

    places: dict[str, int]
    median_frame: int
    brought_worth: int
    enemy_brought_worth: int
    lost_worth: int
    destroyed_worth: int
    enemy_brought: dict[str, int]


class Losses(TypedDict):
    """The `losses` of `arena --json`. The keys that `Review` has too are its sums."""

    matches: int
    lost_worth: int
    destroyed_worth: int
    lost_to: dict[str, int]
    turning_points: TurningPoints | None
    workers_lost: dict[str, int]
    workers_lost_early: int
    supply_blocks: int
    supply_blocked_frames: int
    idle_production: dict[str, Idleness]
    unspent: dict[str, int]  # the mean of the matches' minerals and gas
    late_detection: dict[str, int]  # matches with detection late or missing, by what it was needed for
    lost_undetected: dict[str, int]


def sum_losses(reviews: Sequence[Review]) -> Losses | None:
    if not reviews:
        return None
    blocks = [block["end"] - block["start"] for review in reviews for block in review["supply_blocks"]]
    idle = [review["idle_production"] or {} for review in reviews]
    standing = _summed({name: each["standing"] for name, each in match.items()} for match in idle)
    banks = [review["unspent"] for review in reviews if review["unspent"]]
    detections = [review["detection"] for review in reviews if review["detection"]]
    late = (d for d in detections if d["detector_frame"] is None or d["detector_frame"] > d["threat_frame"])
    return Losses(
        matches=len(reviews),
        lost_worth=sum(review["lost_worth"] for review in reviews),
        destroyed_worth=sum(review["destroyed_worth"] for review in reviews),
        lost_to=_summed(review["lost_to"] for review in reviews),
        turning_points=_turning_points(reviews),
        workers_lost=_summed(review["workers_lost"] for review in reviews),
        workers_lost_early=sum(review["workers_lost_early"] for review in reviews),
        supply_blocks=len(blocks),
        supply_blocked_frames=sum(blocks),
        idle_production={
            name: Idleness(idle=sum(match[name]["idle"] for match in idle if name in match), standing=frames)
            for name, frames in standing.items()
        },
        unspent={
            "minerals": round(mean([bank["minerals"] for bank in banks] or [0])),
            "gas": round(mean([bank["gas"] for bank in banks] or [0])),
        },
        late_detection=_summed({detection["threat"]: 1} for detection in late),
        lost_undetected=_summed(detection["lost"] for detection in detections),
    )


def as_text(losses: Losses) -> str:
    count, workers, late = losses["matches"], losses["workers_lost"], losses["late_detection"]
    lost, destroyed = losses["lost_worth"], losses["destroyed_worth"]
    lines = [("Fights", f"It lost {lost:,} and destroyed {destroyed:,}, in minerals plus gas.")]
    if losses["lost_to"]:
        lines.append(("Fights", f"It lost most to {killers(losses['lost_to'])}."))
    if turns := losses["turning_points"]:
        places = ", ".join(f"{matches} {place}" for place, matches in turns["places"].items())
        text = (
            f"{places}; the median at {clock(turns['median_frame'])}.\n"
            f"It brought {turns['brought_worth']:,} against {turns['enemy_brought_worth']:,}, "
            f"lost {turns['lost_worth']:,} and destroyed {turns['destroyed_worth']:,}.\n"
            f"The enemy brought {units(turns['enemy_brought'])}."
        )
        lines.append(("Turning points", text))
    if without := count - (sum(turns["places"].values()) if turns else 0):
        lines.append(("Turning points", f"{without} had none: no fight had gone against it by the end."))
    to_what = f"to {killers(workers)}. Before the turning points: {losses['workers_lost_early']:,}."
    bank, blocked = losses["unspent"], seconds(losses["supply_blocked_frames"] / count)
    lines += [
        ("Workers lost", f"{sum(workers.values()):,}, {to_what}" if workers else "None."),
        ("Supply blocks", f"{losses['supply_blocks']:,}, for {blocked} a match."),
        ("Idle production", idleness(losses["idle_production"])),
        ("Unspent money", f"{bank['minerals']:,} minerals and {bank['gas']:,} gas on average."),
        ("Detection", f"Late in {sum(late.values())}, for {killers(late)}." if late else "Never late."),
    ]
    if losses["lost_undetected"]:
        lines.append(("Detection", f"Undetected enemies killed {units(losses['lost_undetected'])}."))
    title = f"Why did it lose? Summed over {count:,} {'loss' if count == 1 else 'losses'}:"
    return in_columns(title, [Finding(*line) for line in lines])


def _turning_points(reviews: Sequence[Review]) -> TurningPoints | None:
    fights = [
        each["deciding_fights"][place] for each in reviews if (place := each["turning_point"]) is not None
    ]
    if not fights:
        return None
    return TurningPoints(
        places=_summed({fight["place"]: 1} for fight in fights),
        median_frame=int(median(fight["start"] for fight in fights)),
        brought_worth=sum(fight["own"]["brought_worth"] for fight in fights),
        enemy_brought_worth=sum(fight["enemy"]["brought_worth"] for fight in fights),
        lost_worth=sum(fight["own"]["lost_worth"] for fight in fights),
        destroyed_worth=sum(fight["enemy"]["lost_worth"] for fight in fights),
        enemy_brought=_summed(fight["enemy"]["brought"] for fight in fights),
    )


def _summed(counts: Iterable[Mapping[str, int]]) -> dict[str, int]:
    """The largest first."""
    total = Counter[str]()
    for each in counts:
        total.update(each)
    return dict(total.most_common())
