# Hydralisks on ever more bases, up to 200 supply. The Zerg openings lead into it.
race: zerg
steps:
  - {make: drone, up_to: 9}
  - {make: spawning pool, at: 9}
  - {make: zergling, up_to: 6, having: {spawning pool: 1}}
  - {make: drone, up_to: 13}
  - {make: hatchery, up_to: 2, at: 12}
  - {make: hydralisk den, at: 17}
  - {make: hydralisk, up_to: 5, having: {hydralisk den: 1}}
  - {make: drone, up_to: 19, having: {hatchery: 2}}
  - {make: grooved spines, having: {hydralisk: 4}}
  - {make: muscular augments, having: {hydralisk: 10}}
  - {make: hatchery, up_to: 3, at: 24}
  - {make: drone, up_to: 27, having: {hydralisk: 12}}
  - {make: extractor, up_to: 2, having: {drone: 24}}
  - {make: zerg missile attacks, at: 50}
  - {make: hatchery, up_to: 4, at: 44}
  - {make: drone, up_to: 38, having: {hydralisk: 22}}
  - {make: hatchery, up_to: 5, at: 76}
  - {make: extractor, up_to: 3, having: {drone: 36}}
  - {make: zerg carapace, at: 90}
  - {make: drone, up_to: 52, having: {hydralisk: 34}}
  - {make: zerg missile attacks 2, at: 120}
  - {make: hydralisk, up_to: 130, having: {hydralisk den: 1}}
  - {make: metabolic boost, having: {zergling: 12}}
  - {make: zergling, up_to: 60, bank: 250}
  - {make: hatchery, up_to: 9, bank: 350}
