"""Learn to reach targets, then compare with a baseline on fresh games."""

from broodcase import api

cases = api.train("target-approximation", preset="paper", seed=1)
for name, player in (("learned", cases), ("random", "random")):
    print(name, round(api.score(player, "target-approximation", games=50)["score_mean"], 2))
