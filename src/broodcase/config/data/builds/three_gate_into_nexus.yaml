# A zealot, then ranged dragoons from three gateways, a cannon against dark templar, and a nexus on 47 supply.
# Recorded from the open-source bot Stardust, in a game against Protoss on OpenBW.
race: protoss
pool: recorded
opponent_micro: full-micro
ready_supply: 16
steps:
  - {make: probe, up_to: 8, at: 4}  # 0:00
  - {make: pylon, up_to: 1, at: 8}  # 0:45
  - {make: probe, up_to: 10, at: 8}  # 0:52
  - {make: gateway, up_to: 1, at: 10}  # 1:16
  - {make: probe, up_to: 13, at: 10}  # 1:20
  - {make: zealot, up_to: 1, at: 13}  # 1:57
  - {make: probe, up_to: 14, at: 15}  # 1:58
  - {make: pylon, up_to: 2, at: 16}  # 1:59
  - {make: assimilator, up_to: 1, at: 16}  # 2:10
  - {make: probe, up_to: 15, at: 16}  # 2:11
  - {make: cybernetics core, up_to: 1, at: 17}  # 2:22
  - {make: probe, up_to: 18, at: 17}  # 2:24
  - {make: gateway, up_to: 2, at: 20}  # 3:00
  - {make: probe, up_to: 19, at: 20}  # 3:02
  - {make: dragoon, up_to: 1, at: 21}  # 3:04
  - {make: pylon, up_to: 3, at: 23}  # 3:11
  - {make: probe, up_to: 20, at: 23}  # 3:14
  - {make: singularity charge, at: 24}  # 3:21
  - {make: probe, up_to: 21, at: 24}  # 3:27
  - {make: gateway, up_to: 3, at: 25}  # 3:32
  - {make: dragoon, up_to: 2, at: 25}  # 3:35
  - {make: probe, up_to: 22, at: 27}  # 3:40
  - {make: pylon, up_to: 4, at: 28}  # 3:51
  - {make: dragoon, up_to: 6, at: 28}  # 3:52
  - {make: probe, up_to: 23, at: 36}  # 4:27
  - {make: pylon, up_to: 5, at: 37}  # 4:31
  - {make: forge, up_to: 1, at: 37}  # 4:32
  - {make: dragoon, up_to: 9, at: 37}  # 4:39
  - {make: photon cannon, up_to: 1, at: 43}  # 5:04
  - {make: gateway, up_to: 4, at: 43}  # 5:07
  - {make: dragoon, up_to: 11, at: 43}  # 5:10
  - {make: pylon, up_to: 6, at: 47}  # 5:20
  - {make: nexus, up_to: 2, at: 47}  # 5:41
  - {make: probe, up_to: 24, at: 47}  # 5:43
  - {make: pylon, up_to: 7, at: 48}  # 5:49
  - {make: probe, up_to: 25, at: 48}  # 5:56
  - {make: dragoon, up_to: 13, at: 49}  # 5:57
  - {make: probe, up_to: 26, at: 53}  # 6:08
  - {make: dragoon, up_to: 14, at: 54}  # 6:12
  - {make: probe, up_to: 27, at: 56}  # 6:21
  - {make: photon cannon, up_to: 2, at: 57}  # 6:22
  - {make: photon cannon, up_to: 3, at: 57}  # 6:30
  - {make: probe, up_to: 28, at: 57}  # 6:34
  - {make: dragoon, up_to: 15, at: 58}  # 6:39
  - {make: probe, up_to: 29, at: 60}  # 6:46
  - {make: dragoon, up_to: 17, at: 61}  # 6:48
  - {make: probe, up_to: 31, at: 65}  # 6:59
  - {make: dragoon, up_to: 18, at: 67}  # 7:03
  - {make: probe, up_to: 33, at: 69}  # 7:12
  - {make: dragoon, up_to: 19, at: 71}  # 7:16
  - {make: robotics facility, up_to: 1, at: 73}  # 7:19
  - {make: dragoon, up_to: 20, at: 73}  # 7:23
then: protoss_late_game
then_at: 73
