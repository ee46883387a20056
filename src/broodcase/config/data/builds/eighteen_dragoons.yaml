# Ranged dragoons from four gateways on one base, which press an enemy who has expanded.
# Recorded from the open-source bot Stardust, in a game against Protoss on OpenBW.
race: protoss
pool: recorded
opponent_micro: full-micro
ready_supply: 16
steps:
  - {make: probe, up_to: 8, at: 4}  # 0:00
  - {make: pylon, up_to: 1, at: 8}  # 0:47
  - {make: probe, up_to: 10, at: 8}  # 0:52
  - {make: gateway, up_to: 1, at: 10}  # 1:15
  - {make: probe, up_to: 13, at: 10}  # 1:22
  - {make: zealot, up_to: 1, at: 13}  # 1:56
  - {make: probe, up_to: 14, at: 15}  # 2:00
  - {make: pylon, up_to: 2, at: 16}  # 2:02
  - {make: probe, up_to: 15, at: 16}  # 2:13
  - {make: assimilator, up_to: 1, at: 17}  # 2:17
  - {make: cybernetics core, up_to: 1, at: 17}  # 2:21
  - {make: probe, up_to: 18, at: 17}  # 2:26
  - {make: dragoon, up_to: 1, at: 20}  # 3:02
  - {make: probe, up_to: 19, at: 22}  # 3:04
  - {make: gateway, up_to: 2, at: 23}  # 3:07
  - {make: pylon, up_to: 3, at: 23}  # 3:14
  - {make: probe, up_to: 20, at: 23}  # 3:16
  - {make: gateway, up_to: 3, at: 24}  # 3:18
  - {make: singularity charge, at: 24}  # 3:28
  - {make: probe, up_to: 21, at: 24}  # 3:29
  - {make: dragoon, up_to: 2, at: 25}  # 3:39
  - {make: probe, up_to: 22, at: 27}  # 3:42
  - {make: dragoon, up_to: 3, at: 28}  # 3:49
  - {make: pylon, up_to: 4, at: 30}  # 3:52
  - {make: dragoon, up_to: 6, at: 30}  # 3:59
  - {make: pylon, up_to: 5, at: 36}  # 4:29
  - {make: dragoon, up_to: 7, at: 36}  # 4:31
  - {make: forge, up_to: 1, at: 38}  # 4:34
  - {make: dragoon, up_to: 10, at: 38}  # 4:46
  - {make: photon cannon, up_to: 1, at: 44}  # 5:03
  - {make: pylon, up_to: 6, at: 44}  # 5:11
  - {make: dragoon, up_to: 12, at: 44}  # 5:18
  - {make: gateway, up_to: 4, at: 48}  # 5:26
  - {make: dragoon, up_to: 13, at: 48}  # 5:34
  - {make: pylon, up_to: 7, at: 50}  # 5:44
  - {make: dragoon, up_to: 19, at: 50}  # 5:49
  - {make: pylon, up_to: 8, at: 62}  # 6:32
  - {make: dragoon, up_to: 23, at: 62}  # 6:37
then: protoss_late_game
then_at: 62
