"""Stable-Baselines3's PPO learns a fight, with one network for all the units.

It needs `pip install stable-baselines3 supersuit`, and about two minutes of one core.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
import supersuit
import torch
from stable_baselines3 import PPO

from broodcase.lab.environments.parallel import ScenarioEnv
from broodcase.lab.intervals import half_width

SCENARIO = "dragoon-mirror"


def new_env() -> ScenarioEnv:
    return ScenarioEnv(SCENARIO, keep_dead=True)  # a vector of agents cannot shrink


def evaluate(act: Callable[[Any], Any], games: int) -> str:
    env, scores, wins = new_env(), [], 0
    for game in range(games):
        (observations, infos), score = env.reset(seed=10**6 + game), 0.0
        while env.agents:
            seen = {
                key: np.stack([observations[agent][key] for agent in env.agents])
                for key in observations["own_0"]
            }
            observations, rewards, _, _, infos = env.step(dict(zip(env.agents, act(seen), strict=True)))
            score += rewards["own_0"]
        scores.append(score)
        wins += infos["own_0"]["battle_won"]
    return f"score {np.mean(scores):+.2f} +/- {half_width(scores):.2f}, won {wins} of {games}"


def main(steps: int = 1_000_000, games: int = 100) -> None:
    torch.set_num_threads(1)
    torch.manual_seed(0)
    agents = supersuit.pettingzoo_env_to_vec_env_v1(new_env())
    vector = supersuit.concat_vec_envs_v1(agents, 16, base_class="stable_baselines3")
    model = PPO(
        "MultiInputPolicy", vector, n_steps=64, batch_size=1024, n_epochs=4, learning_rate=2e-3, gamma=0.98
    )
    print("Before:", evaluate(lambda seen: model.predict(seen)[0], games))
    model.learn(steps)
    print("After: ", evaluate(lambda seen: model.predict(seen)[0], games))


if __name__ == "__main__":
    main()
