"""Play a match as Terran, with a change to the settings."""

from broodcase import api

config = api.BotConfig.model_validate({"race": "terran", "tactics": {"min_attack_supply": 16}})
result = api.play("four_pool", game_map="far", config=config, seed=1)
print("won" if result.winner == 0 else "lost", "on frame", result.frames)
