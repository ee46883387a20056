"""Replace tactics: two workers raid the enemy's mineral line, while the army guards home until it is large.

In the bot's settings:

    managers: {replace: {tactics: "worker_harassment.py:WorkerHarassment"}}
"""

from broodcase import api
from broodcase.bot.army import posts
from broodcase.bot.army.jobs.harass import Harass
from broodcase.bot.army.jobs.main_army import Attack, Guard
from broodcase.bot.army.squad import Activity, Job
from broodcase.game.tables import RACES

RAIDERS, FROM_WORKERS, ATTACK_WITH_UNITS = 2, 8, 16


class WorkerHarassment(api.Manager):
    period_frames = 36

    def __init__(self) -> None:
        self.raiding_frames = 0

    def run(self, board: api.Blackboard) -> None:
        mine, rally = board.frame.mine, posts.rally_point(board, at_natural=False)
        jobs: list[Job] = []
        if len(mine.workers) >= FROM_WORKERS:
            worker = RACES[board.frame.match.race].worker
            jobs.append(Harass(name="raiders", types=(worker,), count=RAIDERS))
        if len(mine.army) >= ATTACK_WITH_UNITS and (target := posts.attack_target(board, mine.army)):
            jobs.append(Attack(target=target, fallback=rally, takes_all=True))
        else:
            jobs.append(Guard(post=rally, fallback=posts.refuge(board)))
        board.assign(self, jobs)
        if (raiders := board.squad("raiders")) and raiders.activity == Activity.RAIDING:
            self.raiding_frames += self.period_frames

    def summary(self) -> dict[str, int]:
        return {"raiding_frames": self.raiding_frames}


if __name__ == "__main__":
    settings = {"managers": {"replace": {"tactics": f"{__file__}:WorkerHarassment"}}}
    summary = api.play("gateway_expand", "close", api.BotConfig.model_validate(settings)).summary()
    print({key: summary[key] for key in ("won", "raiding_frames", "errors")})
