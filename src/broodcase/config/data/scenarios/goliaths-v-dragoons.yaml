description: Goliaths outrange dragoons, but turn too slowly to kite them.
forces:
  - own: [{type: goliath, count: 11}]
    enemies: [{type: dragoon, count: 8}]
