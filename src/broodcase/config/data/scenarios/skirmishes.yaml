description: Armies of many kinds and sizes, in the open, in chokes and among buildings.
map:
  size: [96, 96]
  ground:
    # The north-west is open. A wall with three gaps crosses the south-west.
    - {paint: wall, rect: [0, 68, 8, 5]}
    - {paint: wall, rect: [11, 68, 10, 5]}
    - {paint: wall, rect: [26, 68, 10, 5]}
    - {paint: wall, rect: [38, 68, 10, 5]}
    # Blocks the size of buildings fill the north-east.
    - {paint: wall, rect: [58, 6, 4, 3]}
    - {paint: wall, rect: [66, 9, 2, 2]}
    - {paint: wall, rect: [72, 5, 4, 3]}
    - {paint: wall, rect: [82, 8, 3, 2]}
    - {paint: wall, rect: [61, 15, 3, 2]}
    - {paint: wall, rect: [70, 16, 4, 3]}
    - {paint: wall, rect: [79, 14, 2, 2]}
    - {paint: wall, rect: [88, 15, 2, 8]}
    - {paint: wall, rect: [57, 24, 2, 2]}
    - {paint: wall, rect: [65, 24, 4, 3]}
    - {paint: wall, rect: [76, 23, 4, 3]}
    - {paint: wall, rect: [83, 28, 2, 2]}
    - {paint: wall, rect: [71, 32, 3, 2]}
    - {paint: wall, rect: [61, 34, 4, 3]}
    # Lanes and corners in the south-east.
    - {paint: wall, line: [[56, 50], [78, 56], [95, 52]], width: 4}
    - {paint: wall, circle: [66, 70, 6]}
    - {paint: wall, line: [[84, 66], [80, 84]], width: 4}
    - {paint: wall, circle: [62, 90, 5]}
forces:
  # Zealots
  - own: [{type: zealot, count: [1, 2]}]
    enemies: [{type: zergling, count: [3, 6]}]
    stances: &mostly_engage [engage, engage, engage, engage, engage, engage, hold, retreat]
    weight: 3
  - own: [{type: zealot, count: [3, 5]}]
    enemies: [{type: zergling, count: [9, 14], behaviour: chase}]
    stances: *mostly_engage
  - own: [{type: zealot, count: [2, 4]}]
    enemies: [{type: zealot, count: [2, 4], behaviour: chase}]
    stances: *mostly_engage
    weight: 2
  - own: [{type: zealot, count: [8, 11]}]
    enemies: [{type: zealot, count: [8, 11]}]
    stances: *mostly_engage
    weight: 0.5
  - own: [{type: zealot, count: [2, 4]}]
    enemies: [{type: marine, count: [5, 9], behaviour: focus-fire}]
    stances: *mostly_engage
  - own: [{type: zealot, count: [4, 6]}]
    enemies: [{type: dragoon, count: [1, 3]}, {type: hydralisk, count: [2, 5]}]
    stances: *mostly_engage
  # Dragoons
  - own: [{type: dragoon, count: [1, 3]}]
    enemies: [{type: zealot, count: [2, 4], behaviour: chase}]
    stances: *mostly_engage
    weight: 2
  - own: [{type: dragoon, count: [4, 6]}]
    enemies: [{type: zealot, count: [5, 8]}]
    own_upgrades: [Singularity_Charge]
    stances: *mostly_engage
  - own: [{type: dragoon, count: [3, 5]}]
    enemies: [{type: zergling, count: [8, 14]}]
    stances: *mostly_engage
  - own: [{type: dragoon, count: [2, 4]}]
    enemies: [{type: marine, count: [5, 9]}]
    stances: *mostly_engage
  - own: [{type: dragoon, count: [3, 5]}]
    enemies: [{type: marine, count: [8, 13], behaviour: focus-fire}]
    own_upgrades: [Singularity_Charge]
    stances: *mostly_engage
  - own: [{type: dragoon, count: [3, 5]}]
    enemies: [{type: dragoon, count: [3, 5], behaviour: focus-fire}]
    stances: *mostly_engage
  - own: [{type: dragoon, count: [9, 12]}]
    enemies: [{type: dragoon, count: [9, 12]}]
    own_upgrades: [Singularity_Charge]
    enemy_upgrades: [Singularity_Charge]
    stances: *mostly_engage
    weight: 0.5
  - own: [{type: dragoon, count: [4, 6]}]
    enemies: [{type: vulture, count: [2, 4]}, {type: tank, count: [1, 3]}]
    stances: *mostly_engage
    weight: 0.5
  # Both
  - own: [{type: zealot, count: [3, 6]}, {type: dragoon, count: [3, 6]}]
    enemies: [{type: zealot, count: [3, 6]}, {type: dragoon, count: [3, 6]}]
    stances: *mostly_engage
  - own: [{type: zealot, count: [3, 5]}, {type: dragoon, count: [3, 5]}]
    enemies: [{type: zergling, count: [6, 10]}, {type: hydralisk, count: [6, 10]}]
    own_upgrades: [Singularity_Charge]
    enemy_upgrades: [Metabolic_Boost]
    stances: *mostly_engage
  - own: [{type: zealot, count: [2, 4]}, {type: dragoon, count: [2, 4]}]
    enemies: [{type: sunken, count: [1, 2], behaviour: hold}, {type: zergling, count: [2, 6]}, {type: mutalisk, count: [0, 3]}]
    stances: *mostly_engage
    weight: 0.5
  # Armies
  - own: [{type: zealot, count: [2, 6]}, {type: dragoon, count: [12, 15]}]
    enemies: [{type: zealot, count: [2, 6]}, {type: dragoon, count: [12, 16]}]
    own_upgrades: [Singularity_Charge]
    enemy_upgrades: [Singularity_Charge]
    stances: *mostly_engage
    weight: 0.5
  - own: [{type: zealot, count: [2, 6]}, {type: dragoon, count: [8, 11]}]
    enemies: [{type: marine, count: [16, 22]}, {type: tank, count: [1, 4]}]
    own_upgrades: [Singularity_Charge]
    enemy_upgrades: [U_238_Shells]
    stances: *mostly_engage
    weight: 0.3
  - own: [{type: zealot, count: [2, 6]}, {type: dragoon, count: [8, 11]}]
    enemies: [{type: hydralisk, count: [16, 22]}, {type: mutalisk, count: [0, 4]}]
    own_upgrades: [Singularity_Charge]
    enemy_upgrades: [Grooved_Spines, Muscular_Augments]
    stances: *mostly_engage
    weight: 0.3
  # Terran and Zerg
  - own: [{type: marine, count: [6, 10]}]
    enemies: [{type: zealot, count: [2, 3]}, {type: zergling, count: [0, 4]}]
    stances: *mostly_engage
    weight: 0.5
  - own: [{type: hydralisk, count: [5, 8]}]
    enemies: [{type: dragoon, count: [1, 3]}, {type: marine, count: [2, 6]}]
    stances: *mostly_engage
    weight: 0.5
  - own: [{type: zergling, count: [8, 12]}]
    enemies: [{type: zealot, count: [1, 2]}, {type: marine, count: [1, 4]}]
    stances: *mostly_engage
    weight: 0.3
  - own: [{type: vulture, count: [1, 3]}]
    enemies: [{type: zealot, count: [2, 4], behaviour: chase}]
    stances: *mostly_engage
    weight: 4
  - own: [{type: mutalisk, count: [3, 5]}]
    enemies: [{type: marine, count: [4, 7]}]
    stances: *mostly_engage
    weight: 0.3
layout: {distance_px: [240, 380], spacing_px: 40, line_length: 6}
frame_limit: 1500
training_games: 10000
