description: Five marines a side, after Usunier et al. Focus fire decides it.
forces:
  - own: [{type: marine, count: 5}]
    enemies: [{type: marine, count: 5}]
