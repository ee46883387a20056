# Straight to dark templar from one gateway, before most builds have detection. Against Zerg, zealots first.
race: protoss
pool: training
attack_supply: 8
steps:
  - {make: probe, up_to: 10}
  - {make: gateway, at: 10}
  - {make: zealot, up_to: 4, against: zerg, having: {gateway: 1}}
  - {make: gateway, up_to: 2, against: zerg, at: 11}
  - {make: probe, up_to: 20}
  - {make: assimilator, at: 11, against: [protoss, terran]}
  - {make: assimilator, at: 20}
  - {make: cybernetics core, at: 13, having: {assimilator: 1}}
  - {make: zealot, having: {cybernetics core: 1}}
  - {make: citadel, at: 17, having: {cybernetics core: 1}}
  - {make: templar archives, having: {citadel: 1}}
  - {make: dark templar, up_to: 4, having: {templar archives: 1}}
  - {make: gateway, up_to: 2, having: {templar archives: 1}}
  - {make: zealot, up_to: 2, having: {citadel: 1}}
then: protoss_macro
then_at: 27
