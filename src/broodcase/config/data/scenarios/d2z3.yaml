description: Two dragoons and three zealots a side, after Usunier et al.
forces:
  - own: [{type: dragoon, count: 2}, {type: zealot, count: 3}]
    enemies: [{type: dragoon, count: 2}, {type: zealot, count: 3}]
