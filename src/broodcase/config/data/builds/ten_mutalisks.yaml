# A hatchery on 11 supply, two sunken colonies, and ten mutalisks at once.
# Recorded from the open-source bot Steamhammer, in a game against Terran on OpenBW.
race: zerg
pool: recorded
opponent_micro: full-micro
harassers: 10
steps:
  - {make: drone, up_to: 8, at: 4}  # 0:00
  - {make: overlord, up_to: 2, at: 8}  # 0:46
  - {make: drone, up_to: 11, at: 8}  # 0:53
  - {make: hatchery, up_to: 2, at: 11}  # 1:37
  - {make: spawning pool, up_to: 1, at: 10}  # 1:58
  - {make: extractor, up_to: 1, at: 9}  # 2:01
  - {make: drone, up_to: 12, at: 8}  # 2:08
  - {make: zergling, up_to: 4, at: 12}  # 2:50
  - {make: drone, up_to: 12, at: 13}  # 2:56
  - {make: zergling, up_to: 6, at: 14}  # 3:06
  - {make: sunken colony, up_to: 1, at: 15}  # 3:09
  - {make: drone, up_to: 13, at: 15}  # 3:23
  - {make: lair, up_to: 1, at: 15}  # 3:42
  - {make: drone, up_to: 13, at: 15}  # 3:46
  - {make: sunken colony, up_to: 2, at: 16}  # 3:52
  - {make: metabolic boost, at: 16}  # 4:03
  - {make: drone, up_to: 14, at: 16}  # 4:09
  - {make: overlord, up_to: 3, at: 17}  # 4:18
  - {make: drone, up_to: 15, at: 17}  # 4:23
  - {make: spire, up_to: 1, at: 18}  # 4:45
  - {make: drone, up_to: 18, at: 17}  # 4:46
  - {make: extractor, up_to: 2, at: 21}  # 5:28
  - {make: overlord, up_to: 4, at: 20}  # 5:36
  - {make: hatchery, up_to: 3, at: 20}  # 5:38
  - {make: overlord, up_to: 5, at: 19}  # 5:44
  - {make: mutalisk, up_to: 10, at: 19}  # 6:03
  - {make: overlord, up_to: 6, at: 39}  # 7:27
  - {make: extractor, up_to: 3, at: 39}  # 7:33
  - {make: mutalisk, up_to: 11, at: 38}  # 7:42
  - {make: drone, up_to: 19, at: 39}  # 8:03
then: zerg_mutalisk_game
then_at: 39
