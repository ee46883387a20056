"""How the page tells unit types apart: a shape of its own within each race, and a short label.

web/symbols.js draws the shapes. Buildings are boxes that bear their names.
"""

from broodcase.game.ids import UnitType
from broodcase.game.names import plain_name, unit_named

# Like roles get like shapes: workers are rings, the first melee unit is a triangle and the first gun a disc.
_SYMBOLS = {
    "ring": {"SCV": "", "probe": "", "drone": ""},
    "triangle": {"firebat": "Fb", "zealot": "Z", "zergling": "z"},
    "disc": {"marine": "M", "dragoon": "D", "hydralisk": "H"},
    "square": {"tank": "T", "reaver": "R", "ultralisk": "U"},
    "star": {"sieged tank": "T", "archon": "A", "lurker": "L"},
    "diamond": {"vulture": "V", "high templar": "HT", "defiler": "Df"},
    "wedge": {"goliath": "G", "dark templar": "DT", "infested terran": "IT"},
    "cross": {"medic": "Md", "dark archon": "DA", "queen": "Q"},
    "hourglass": {"ghost": "Gh", "arbiter": "Ar", "devourer": "Dv"},
    "dart": {"wraith": "W", "scout": "Sc", "mutalisk": "Mu"},
    "saltire": {"valkyrie": "Vk", "corsair": "Co", "scourge": "s"},
    "hexagon": {"battlecruiser": "BC", "carrier": "Ca", "guardian": "Gu"},
    "oval": {"dropship": "Ds", "shuttle": "Sh", "overlord": "O"},
    "eye": {"science vessel": "SV", "observer": "Ob", "cocoon": "Cn"},
    "spark": {"vulture spider mine": "", "interceptor": "", "broodling": ""},
    "dot": {"nuclear missile": "", "scarab": "", "larva": ""},
    "egg": {"egg": ""},
    "pod": {"lurker egg": ""},
}
# The buildings whose initials would mislead.
_SYMBOLS["box"] = {"refinery": "Gas", "assimilator": "Gas", "extractor": "Gas", "cybernetics core": "Cyb"}
_SYMBOLS["box"] |= {"cannon": "Can", "turret": "Tur", "sunken": "Sun", "spore": "Spo", "creep colony": "Col"}
_BY_TYPE = {
    unit_named(name): (shape, label) for shape, types in _SYMBOLS.items() for name, label in types.items()
}


def symbol_of(kind: UnitType) -> tuple[str, str]:
    """Its shape and its label. Any other type, such as a hero, a critter or a building, has its initials.

    >>> symbol_of(UnitType.Terran_Vulture), symbol_of(UnitType.Protoss_Fleet_Beacon)
    (('diamond', 'V'), ('pentagon', 'FB'))
    """
    words = plain_name(kind.name).split()
    initials = words[0][:3] if len(words) == 1 else words[0][0] + words[-1][0]
    return _BY_TYPE.get(kind, ("pentagon", initials))
