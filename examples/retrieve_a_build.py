"""Ask the shipped case base what to make next when zerglings have been seen."""

from broodcase import api

for case in api.retrieve(have=["probe=11", "pylon", "gateway"], seen=["zergling=6"], limit=3):
    print(f"{case['make']}: distance {case['distance']:.0f}, from a game of {case['line']}")
