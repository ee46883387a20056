# Two players with a main and a natural each, on either side of a strait. There is no way by ground.
size: [84, 50]
symmetry: half_turn
ground:
  - {paint: high, polygon: [[0, 0], [34, 0], [36, 12], [31, 24], [23, 28], [0, 28]]}  # the main
  - {paint: ramp, line: [[20, 25.5], [22, 31]], width: 3.25}
  - {paint: wall, rect: [34, 0, 16, 50]}  # the strait
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 37], patches: 7}
