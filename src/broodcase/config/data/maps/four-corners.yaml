# Four starts, so the enemy has to be found.
size: [128, 128]
symmetry: four_way
ground:
  - {paint: high, polygon: [[0, 0], [35, 0], [37, 12], [32, 25], [23, 30], [0, 30]]}  # the main
  - {paint: wall, polygon: [[0, 50], [17, 50], [25, 46], [28, 50], [22, 64], [0, 64]]}  # behind the natural
  - {paint: wall, line: [[31, 25], [33, 36]], width: 4}  # its mouth
  - {paint: ramp, line: [[20, 27.5], [22, 33]], width: 3.25}
  - {paint: high, polygon: [[40, 0], [64, 0], [64, 22], [48, 22], [40, 14]]}  # the third
  - {paint: wall, line: [[38, 0], [38, 12]], width: 5}
  - {paint: wall, line: [[64, 0], [64, 23]], width: 3}
  - {paint: ramp, line: [[53, 19.5], [52, 25]], width: 4}
  - {paint: rough, circle: [64, 64, 16]}
  - {paint: wall, circle: [64, 43, 4]}
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 39], patches: 7}
  - {at: [50, 7], minerals: north, gas: west, patches: 7}
