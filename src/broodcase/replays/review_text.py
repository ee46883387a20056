"""A review in words: the same for `inspect` and for the page."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from broodcase.game.clock import FRAMES_PER_SECOND, clock
from broodcase.replays.fights import Fight
from broodcase.replays.review import DetectionReview, Idleness, Review, SupplyBlock

_LISTED = 4  # entries of a list; the rest are summed


class Finding(NamedTuple):
    """One statement of a review. Further lines of `text` are details."""

    topic: str
    text: str
    frame: int | None = None  # the moment to look at
    fight: Fight | None = None


def question(review: Review) -> str:
    return {False: "Why did it lose?", True: "How did it win?", None: "How did it stand?"}[review["won"]]


def findings(review: Review) -> Iterator[Finding]:
    yield from _fights(review)
    if (unspent := review["unspent"]) is not None:
        workers = f"{sum(review['workers_lost'].values())}, to {killers(review['workers_lost'])}."
        if review["turning_point"] is not None:
            workers += f" Before the turning point: {review['workers_lost_early']}."
        yield Finding("Workers lost", workers if review["workers_lost"] else "None.")
        yield _supply_blocks(review["supply_blocks"])
        yield Finding("Idle production", idleness(review["idle_production"]))
        money = f"{unspent['minerals']:,} minerals and {unspent['gas']:,} gas on average."
        most = f"At most {unspent['most']:,} of both, at {clock(unspent['most_frame'])}."
        yield Finding("Unspent money", f"{money} {most}", unspent["most_frame"])
    yield _detection(review["detection"])


def as_text(review: Review) -> str:
    return in_columns(question(review), list(findings(review)))


def in_columns(title: str, statements: list[Finding]) -> str:
    lines, topic = [title], ""
    for finding in statements:
        for line in finding.text.splitlines():
            lines.append(f"  {finding.topic * (finding.topic != topic):<18}{line}")
            topic = finding.topic
    return "\n".join(lines)


def units(counts: Mapping[str, int]) -> str:
    """
    >>> units({"Dragoon": 12, "Zealot": 3}), units({})
    ('12 Dragoon, 3 Zealot', 'nothing')
    """
    return ", ".join(f"{count:,} {name}" for name, count in _first(counts).items()) or "nothing"


def killers(counts: Mapping[str, int]) -> str:
    return ", ".join(f"{name} ({count:,})" for name, count in _first(counts).items())


def idleness(by_type: Mapping[str, Idleness] | None) -> str:
    if by_type is None:
        return "Unknown: a version 1 trace does not say."
    shares = (f"{name} {each['idle'] / each['standing']:.0%}" for name, each in by_type.items())
    return f"{', '.join(shares)} of the time." if by_type else "It had none to be idle."


def seconds(frames: float) -> str:
    return f"{frames / FRAMES_PER_SECOND:.0f} s"


def _first(counts: Mapping[str, int]) -> dict[str, int]:
    entries = list(counts.items())
    if len(entries) <= _LISTED + 1:
        return dict(entries)
    return dict(entries[:_LISTED]) | {"other": sum(count for _, count in entries[_LISTED:])}


def _fights(review: Review) -> Iterator[Finding]:
    if not review["fight_count"]:
        yield Finding("Fights", "None.")
        return
    lost, destroyed = review["lost_worth"], review["destroyed_worth"]
    trade = f"it lost {lost:,} and destroyed {destroyed:,}, in minerals plus gas"
    most = f"\nIt lost most to {killers(review['lost_to'])}." if review["lost_to"] else ""
    yield Finding("Fights", f"{review['fight_count']} in all: {trade}.{most}")
    for place, fight in enumerate(review["deciding_fights"]):
        own, enemy = fight["own"], fight["enemy"]
        lines = (
            f"{clock(fight['start'])} to {clock(fight['end'])}, {fight['place']}: "
            f"lost {own['lost_worth']:,}, destroyed {enemy['lost_worth']:,}."
            + " The turning point."
            * (place == review["turning_point"]),
            f"  It brought {units(own['brought'])}; lost {units(own['lost'])}.",
            f"  The enemy brought {units(enemy['brought'])}; lost {units(enemy['lost'])}.",
        )
        yield Finding("Deciding fights", "\n".join(lines), fight["start"], fight)


def _supply_blocks(blocks: list[SupplyBlock]) -> Finding:
    if not blocks:
        return Finding("Supply blocks", "None.")
    lengths = [block["end"] - block["start"] for block in blocks]
    longest = blocks[lengths.index(max(lengths))]
    text = (
        f"{len(blocks)}, for {seconds(sum(lengths))} in all. The longest: {seconds(max(lengths))} "
        f"at {longest['supply']} supply, from {clock(longest['start'])}."
    )
    return Finding("Supply blocks", text, longest["start"])


def _detection(detection: DetectionReview | None) -> Finding:
    if detection is None:
        return Finding("Detection", "It saw no cloaked or burrowed attacker.")
    threat_frame, ready_frame = detection["threat_frame"], detection["detector_frame"]
    if ready_frame is None:
        verdict, answer = "Missing", "it never had a detector"
    else:
        verdict = (
            f"Late by {seconds(ready_frame - threat_frame)}" if ready_frame > threat_frame else "In time"
        )
        answer = f"its first {detection['detector']} was ready at {clock(ready_frame)}"
    text = f"{verdict}: a hidden {detection['threat']} came at {clock(threat_frame)}, and {answer}."
    return Finding(
        "Detection", f"{text}\nUndetected enemies killed {units(detection['lost'])}.", threat_frame
    )
