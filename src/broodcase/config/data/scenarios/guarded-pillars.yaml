description: Targets on broken ground, for a slower unit, with sunken colonies to keep clear of.
map:
  size: [64, 64]
  symmetry: four_way
  ground:
    - {paint: wall, circle: [14, 14, 3]}
    - {paint: wall, rect: [26, 8, 3, 6]}
    - {paint: wall, rect: [10, 26, 6, 3]}
    - {paint: wall, circle: [24, 24, 2]}
border_px: 64
forces:
  - own: [{type: dragoon}]
    enemies:
      - {type: sunken, count: 3, behaviour: hold, gap_px: 640}
      - {type: zealot, count: 3, behaviour: prowl}
layout: {shape: scattered, distance_px: 400}
targets: {guard_gap_px: 320}
score: targets
frame_limit: 4000
