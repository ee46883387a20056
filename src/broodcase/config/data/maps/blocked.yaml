# Two players on either side of a gorge. Its one crossing is shut until the small patches on it are mined out.
size: [96, 88]
symmetry: half_turn
ground:
  - {paint: high, polygon: [[0, 0], [34, 0], [36, 12], [31, 24], [23, 28], [0, 28]]}  # the main
  - {paint: wall, line: [[0, 49], [17, 50], [25, 46]], width: 4}  # behind the natural
  - {paint: wall, line: [[30, 24], [31, 34]], width: 4}  # its mouth
  - {paint: ramp, line: [[20, 25.5], [22, 31]], width: 3.25}
  - {paint: wall, polygon: [[35, 0], [53, 0], [55, 16], [52, 32], [51, 41], [45, 41], [42, 26], [35, 14]]}  # the gorge
  - {paint: rough, rect: [43, 41, 10, 6]}
bases:
  - {at: [7, 7], start: true, patches: 9}
  - {at: [8, 37], patches: 7}
  - {at: [7, 61], patches: 7}
  - {at: [24, 78], minerals: south, gas: west}
mineral_walls:
  - {rect: [47, 41, 2, 6], amount: 24}
