"""Every section of abilities.json, and the experiment that reruns it."""

from collections.abc import Iterator

from broodcase.experiments.fidelity import attacks, motion
from broodcase.experiments.fidelity.abilities import changes, effects, senses, spells, weapons
from broodcase.experiments.fidelity.comparison import Comparison, Reference

SECTIONS = {
    "spells": spells.compare,
    "damage_over_time": effects.compare_damage,
    "ensnare_and_spores": effects.compare_slowing,
    "swarm_and_web": effects.compare_cover,
    "burrowing": changes.compare_burrowing,
    "morphs": changes.compare_morphs,
    "lurker": weapons.compare_lurker,
    "mines": weapons.compare_mines,
    "splash": weapons.compare_splash,
    "reaver": weapons.compare_reaver,
    "carrier": weapons.compare_carrier,
    "transports": changes.compare_transports,
    "recall_nydus_nuke": changes.compare_travel,
    "cloak_and_detection": senses.compare_cloaking,
    "shield_battery": senses.compare_battery,
    "flyer_spreading": senses.compare_spreading,
    "movement": motion.compare,
    "attacks": attacks.compare,
    "bwapi_view": senses.compare_view,
}


def compare(reference: Reference) -> Iterator[Comparison]:
    for name, section in reference["data"].items():
        yield from SECTIONS[name](section)
