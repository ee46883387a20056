# Two players in opposite corners, with a ridge between them and six bases each.
size: [128, 128]
symmetry: half_turn
ground:
  - {paint: high, polygon: [[0, 0], [36, 0], [38, 13], [33, 26], [23, 31], [0, 31]]}  # the main
  - {paint: wall, line: [[0, 53], [19, 54], [29, 48], [32, 43]], width: 4}  # behind the natural
  - {paint: wall, line: [[32, 25], [34, 30]], width: 4}  # its mouth
  - {paint: ramp, line: [[17, 28.5], [18, 34]], width: 3.25}
  - {paint: high, polygon: [[45, 0], [73, 0], [73, 13], [66, 21], [52, 21], [45, 14]]}  # the third
  - {paint: wall, line: [[40, 0], [41, 12]], width: 8}
  - {paint: ramp, line: [[56, 18.5], [55, 24]], width: 4}
  - {paint: high, polygon: [[0, 100], [19, 100], [29, 110], [29, 128], [0, 128]]}  # the corner
  - {paint: ramp, line: [[21, 107], [26, 103]], width: 4}
  - {paint: wall, line: [[0, 82], [14, 83], [20, 79]], width: 4}
  - {paint: rough, line: [[64, 64], [36, 90]], width: 22}
  - {paint: wall, line: [[64, 64], [52, 75], [42, 82]], width: 9}  # the ridge
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 41], patches: 7}
  - {at: [57, 7], minerals: north, gas: east}
  - {at: [7, 68], patches: 7}
  - {at: [7, 117], gas: south}
  - {at: [40, 118], minerals: south, gas: none, patches: 6}
