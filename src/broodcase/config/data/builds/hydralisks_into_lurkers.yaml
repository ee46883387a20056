# Three hatcheries, fast hydralisks, carapace, and lurkers from five hatcheries.
# Recorded from the open-source bot Steamhammer, in a game against Protoss on OpenBW.
race: zerg
pool: recorded
opponent_micro: full-micro
steps:
  - {make: drone, up_to: 8, at: 4}  # 0:00
  - {make: overlord, up_to: 2, at: 8}  # 0:46
  - {make: drone, up_to: 11, at: 8}  # 0:53
  - {make: hatchery, up_to: 2, at: 11}  # 1:37
  - {make: drone, up_to: 12, at: 10}  # 1:41
  - {make: spawning pool, up_to: 1, at: 12}  # 2:07
  - {make: drone, up_to: 14, at: 11}  # 2:12
  - {make: hatchery, up_to: 3, at: 14}  # 2:46
  - {make: zergling, up_to: 4, at: 13}  # 3:00
  - {make: extractor, up_to: 1, at: 15}  # 3:00
  - {make: drone, up_to: 13, at: 14}  # 3:01
  - {make: zergling, up_to: 8, at: 15}  # 3:07
  - {make: overlord, up_to: 3, at: 17}  # 3:21
  - {make: drone, up_to: 14, at: 17}  # 3:25
  - {make: hydralisk den, up_to: 1, at: 18}  # 3:43
  - {make: drone, up_to: 14, at: 17}  # 3:43
  - {make: extractor, up_to: 2, at: 18}  # 3:44
  - {make: drone, up_to: 16, at: 17}  # 3:44
  - {make: hydralisk, up_to: 4, at: 20}  # 4:10
  - {make: muscular augments, at: 24}  # 4:36
  - {make: drone, up_to: 17, at: 24}  # 4:41
  - {make: overlord, up_to: 4, at: 25}  # 4:52
  - {make: drone, up_to: 19, at: 25}  # 4:56
  - {make: hydralisk, up_to: 8, at: 27}  # 5:17
  - {make: metabolic boost, at: 31}  # 5:35
  - {make: lair, up_to: 1, at: 31}  # 5:43
  - {make: evolution chamber, up_to: 1, at: 31}  # 5:44
  - {make: drone, up_to: 21, at: 30}  # 5:50
  - {make: overlord, up_to: 5, at: 33}  # 5:58
  - {make: drone, up_to: 24, at: 33}  # 6:02
  - {make: hatchery, up_to: 4, at: 36}  # 6:27
  - {make: drone, up_to: 23, at: 34}  # 6:29
  - {make: carapace, at: 35}  # 6:35
  - {make: hydralisk, up_to: 11, at: 35}  # 6:38
  - {make: sunken colony, up_to: 1, at: 38}  # 6:47
  - {make: hydralisk, up_to: 12, at: 38}  # 6:50
  - {make: drone, up_to: 24, at: 39}  # 7:11
  - {make: lurker aspect, at: 40}  # 7:12
  - {make: drone, up_to: 25, at: 40}  # 7:12
  - {make: overlord, up_to: 6, at: 41}  # 7:12
  - {make: drone, up_to: 28, at: 41}  # 7:16
  - {make: burrowing, at: 44}  # 7:26
  - {make: drone, up_to: 30, at: 44}  # 7:38
  - {make: hydralisk, up_to: 13, at: 46}  # 7:39
  - {make: drone, up_to: 31, at: 47}  # 7:40
  - {make: hatchery, up_to: 5, at: 47}  # 7:56
  - {make: evolution chamber, up_to: 2, at: 46}  # 8:00
  - {make: sunken colony, up_to: 2, at: 45}  # 8:03
  - {make: drone, up_to: 29, at: 45}  # 8:04
  - {make: hydralisk, up_to: 15, at: 46}  # 8:08
  - {make: overlord, up_to: 7, at: 48}  # 8:16
  - {make: hydralisk, up_to: 17, at: 46}  # 8:26
  - {make: lurker, up_to: 3, at: 48}  # 8:32
then: zerg_hydralisk_game
then_at: 48
