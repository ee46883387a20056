# Two players at a usual ladder distance, with five bases each.
size: [112, 96]
symmetry: half_turn
ground:
  - {paint: high, polygon: [[0, 0], [35, 0], [37, 12], [32, 25], [23, 30], [0, 30]]}  # the main
  - {paint: wall, line: [[0, 51], [18, 52], [26, 48]], width: 4}  # behind the natural
  - {paint: wall, line: [[31, 25], [33, 36]], width: 4}  # its mouth
  - {paint: ramp, line: [[20, 27.5], [22, 33]], width: 3.25}
  - {paint: high, polygon: [[43, 0], [69, 0], [69, 13], [62, 20], [49, 20], [43, 14]]}  # the third
  - {paint: wall, line: [[39, 0], [40, 12]], width: 7}
  - {paint: ramp, line: [[53, 17.5], [52, 23]], width: 4}
  - {paint: high, polygon: [[0, 75], [16, 75], [25, 83], [25, 96], [0, 96]]}  # the corner
  - {paint: ramp, line: [[18, 81], [23, 77]], width: 4}
  - {paint: rough, circle: [56, 48, 11]}
  - {paint: wall, polygon: [[60, 33], [68, 29], [73, 33], [69, 39], [63, 38]]}
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 39], patches: 7}
  - {at: [54, 7], minerals: north, gas: east}
  - {at: [7, 86], gas: south}
  - {at: [8, 62], gas: none, patches: 6}
