description: Three dragoons against three, to try the classes of own_ideas.py on.
forces:
  - own: [{type: dragoon, count: 3}]
    enemies: [{type: dragoon, count: 3}]
frame_limit: 1000

study:
  variants:
    lead:
      learner:
        attributes: {lead: own_ideas.py:Lead}
        more_facets: {step: ["lead, health"]}
    neighbours only:
      learner:
        similarities: {cooldown: own_ideas.py:NeighboursOnly}
    together:
      reward: {extra: own_ideas.py:StayTogether}
  baselines: [attack-move, own_ideas.py:AllOnTheWeakest]
