description: Fifteen wraiths against seventeen, after Usunier et al. Flyers do not block each other.
forces:
  - own: [{type: wraith, count: 15}]
    enemies: [{type: wraith, count: 17}]
