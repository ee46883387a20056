# Cannons at home and a drop of four zealots, then dragoons from four gateways.
# Recorded from the open-source bot Locutus, in a game against Protoss on OpenBW.
race: protoss
pool: recorded
opponent_micro: full-micro
steps:
  - {make: probe, up_to: 8, at: 4}  # 0:00
  - {make: pylon, up_to: 1, at: 8}  # 0:47
  - {make: probe, up_to: 9, at: 8}  # 0:53
  - {make: forge, up_to: 1, at: 9}  # 1:11
  - {make: probe, up_to: 10, at: 9}  # 1:13
  - {make: pylon, up_to: 2, at: 10}  # 1:25
  - {make: probe, up_to: 11, at: 10}  # 1:32
  - {make: photon cannon, up_to: 1, at: 11}  # 1:48
  - {make: probe, up_to: 12, at: 11}  # 1:50
  - {make: photon cannon, up_to: 2, at: 12}  # 2:03
  - {make: probe, up_to: 13, at: 12}  # 2:06
  - {make: gateway, up_to: 1, at: 13}  # 2:19
  - {make: probe, up_to: 14, at: 13}  # 2:24
  - {make: assimilator, up_to: 1, at: 14}  # 2:32
  - {make: probe, up_to: 16, at: 14}  # 2:37
  - {make: cybernetics core, up_to: 1, at: 16}  # 3:02
  - {make: probe, up_to: 17, at: 16}  # 3:03
  - {make: photon cannon, up_to: 3, at: 17}  # 3:08
  - {make: probe, up_to: 18, at: 17}  # 3:16
  - {make: photon cannon, up_to: 4, at: 18}  # 3:22
  - {make: probe, up_to: 20, at: 18}  # 3:28
  - {make: dragoon, up_to: 1, at: 20}  # 3:43
  - {make: gateway, up_to: 2, at: 22}  # 3:46
  - {make: robotics facility, up_to: 1, at: 22}  # 3:58
  - {make: pylon, up_to: 3, at: 22}  # 4:03
  - {make: probe, up_to: 21, at: 22}  # 4:07
  - {make: zealot, up_to: 1, at: 23}  # 4:15
  - {make: probe, up_to: 22, at: 25}  # 4:26
  - {make: pylon, up_to: 4, at: 26}  # 4:29
  - {make: zealot, up_to: 3, at: 26}  # 4:29
  - {make: ground weapons, at: 30}  # 4:52
  - {make: shuttle, up_to: 1, at: 30}  # 4:52
  - {make: zealot, up_to: 4, at: 32}  # 4:54
  - {make: gateway, up_to: 3, at: 34}  # 4:59
  - {make: pylon, up_to: 5, at: 34}  # 5:04
  - {make: dragoon, up_to: 3, at: 34}  # 5:11
  - {make: singularity charge, at: 38}  # 5:25
  - {make: gateway, up_to: 4, at: 38}  # 5:33
  - {make: pylon, up_to: 6, at: 38}  # 5:38
  - {make: dragoon, up_to: 8, at: 38}  # 5:45
  - {make: pylon, up_to: 7, at: 48}  # 6:18
  - {make: dragoon, up_to: 10, at: 48}  # 6:22
  - {make: pylon, up_to: 8, at: 52}  # 6:43
  - {make: dragoon, up_to: 15, at: 52}  # 6:46
  - {make: probe, up_to: 23, at: 62}  # 7:28
  - {make: nexus, up_to: 2, at: 63}  # 7:37
  - {make: dragoon, up_to: 17, at: 63}  # 7:39
  - {make: assimilator, up_to: 2, at: 67}  # 7:49
  - {make: probe, up_to: 24, at: 67}  # 7:52
  - {make: dragoon, up_to: 19, at: 68}  # 7:55
then: protoss_late_game
then_at: 68
