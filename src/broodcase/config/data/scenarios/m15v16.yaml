description: Fifteen marines against sixteen, after Usunier et al. Overkill loses it.
forces:
  - own: [{type: marine, count: 15}]
    enemies: [{type: marine, count: 16}]
