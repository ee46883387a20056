description: A shuttle carries a reaver over a wall, to workers that dragoons guard. The workers are what counts.
map:
  size: [48, 32]
  ground: [{paint: wall, rect: [14, 0, 4, 32]}]
forces:
  - own:
      - {type: reaver, at_px: [200, 512]}
      - {type: shuttle, at_px: [140, 400]}
    enemies:
      - {type: probe, at_px: [1100, 400], behaviour: hold}
      - {type: probe, at_px: [1130, 440], behaviour: hold}
      - {type: probe, at_px: [1100, 480], behaviour: hold}
      - {type: probe, at_px: [1160, 520], behaviour: hold}
      - {type: probe, at_px: [1110, 560], behaviour: hold}
      - {type: probe, at_px: [1140, 600], behaviour: hold}
      - {type: probe, at_px: [1210, 430], behaviour: hold}
      - {type: probe, at_px: [1220, 590], behaviour: hold}
      - {type: dragoon, at_px: [1080, 640], behaviour: hold}
      - {type: dragoon, at_px: [1330, 510], behaviour: hold}
    enemy_upgrades: [singularity charge]
type_weights: {dragoon: 0}
frame_limit: 1000
