description: Mutalisks raid a line of workers, with marines and a turret behind it. The workers are what counts.
forces:
  - own: [{type: mutalisk, count: [7, 8]}]
    enemies:
      - {type: scv, count: 10, behaviour: hold}
      - {type: marine, count: [7, 9]}
      - {type: medic, count: 2}
      - {type: turret, behaviour: hold}
    enemy_upgrades: [stim]
layout: {distance_px: [400, 480], line_length: 5}
type_weights: {scv: 4, marine: 0.5, medic: 0, turret: 0}
frame_limit: 1000
