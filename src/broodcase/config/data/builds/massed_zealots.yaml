# Zealots from four gateways with no gas, and dragoons only much later.
# Recorded from the open-source bot Locutus, in a game against Protoss on OpenBW.
race: protoss
pool: recorded
opponent_micro: full-micro
ready_supply: 4
steps:
  - {make: probe, up_to: 9, at: 4}  # 0:00
  - {make: pylon, up_to: 1, at: 9}  # 1:09
  - {make: gateway, up_to: 1, at: 9}  # 1:32
  - {make: probe, up_to: 12, at: 9}  # 1:36
  - {make: zealot, up_to: 1, at: 12}  # 2:13
  - {make: pylon, up_to: 2, at: 14}  # 2:16
  - {make: probe, up_to: 13, at: 14}  # 2:17
  - {make: zealot, up_to: 2, at: 15}  # 2:38
  - {make: probe, up_to: 14, at: 17}  # 2:39
  - {make: pylon, up_to: 3, at: 18}  # 2:44
  - {make: probe, up_to: 15, at: 18}  # 2:52
  - {make: gateway, up_to: 2, at: 19}  # 3:03
  - {make: zealot, up_to: 3, at: 19}  # 3:04
  - {make: pylon, up_to: 4, at: 21}  # 3:09
  - {make: probe, up_to: 16, at: 21}  # 3:12
  - {make: zealot, up_to: 4, at: 22}  # 3:29
  - {make: probe, up_to: 18, at: 24}  # 3:29
  - {make: gateway, up_to: 3, at: 26}  # 3:44
  - {make: zealot, up_to: 6, at: 26}  # 3:46
  - {make: probe, up_to: 19, at: 30}  # 4:07
  - {make: pylon, up_to: 5, at: 31}  # 4:08
  - {make: zealot, up_to: 9, at: 31}  # 4:13
  - {make: pylon, up_to: 6, at: 37}  # 4:31
  - {make: zealot, up_to: 15, at: 37}  # 4:38
  - {make: pylon, up_to: 7, at: 49}  # 5:21
  - {make: gateway, up_to: 4, at: 49}  # 5:24
  - {make: assimilator, up_to: 1, at: 49}  # 5:26
  - {make: zealot, up_to: 16, at: 49}  # 5:28
  - {make: cybernetics core, up_to: 1, at: 51}  # 5:33
  - {make: zealot, up_to: 17, at: 51}  # 5:35
  - {make: probe, up_to: 20, at: 53}  # 5:37
  - {make: zealot, up_to: 18, at: 54}  # 5:40
  - {make: probe, up_to: 21, at: 56}  # 5:53
  - {make: zealot, up_to: 22, at: 57}  # 5:53
then: protoss_late_game
then_at: 57
