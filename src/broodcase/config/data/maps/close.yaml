# Two players whose naturals face each other across a small field.
size: [88, 72]
symmetry: half_turn
ground:
  - {paint: high, polygon: [[0, 0], [34, 0], [36, 12], [31, 24], [23, 28], [0, 28]]}  # the main
  - {paint: wall, line: [[0, 48], [17, 49], [25, 45]], width: 4}  # behind the natural
  - {paint: wall, line: [[30, 24], [31, 33]], width: 4}  # its mouth
  - {paint: ramp, line: [[20, 25.5], [22, 31]], width: 3.25}
  - {paint: wall, line: [[25, 62], [27, 72]], width: 4}  # beside the third
  - {paint: rough, circle: [44, 36, 7]}
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 37], patches: 7}
  - {at: [7, 62], gas: south}
