"""What a bundle runs. Ladders start it in StarCraft's folder, and it writes only to bwapi-data/write."""

import os
from contextlib import closing
from pathlib import Path

from broodcase.bwapi.link import Link, connect

AI_FOLDER, READ_FOLDER, WRITE_FOLDER = (Path("bwapi-data", name) for name in ("AI", "read", "write"))
CONFIG_FILE = AI_FOLDER / "bot.yaml"


def main() -> None:
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    os.environ["LOGURU_DIAGNOSE"] = "NO"  # printing every variable of a traceback would stall its frame
    with closing(connect(lambda message: print(message, flush=True))) as link:
        play(link)


def play(link: Link) -> None:
    # The server now waits for us, so the slow imports cannot cost the match.
    from broodcase.config.bot import load_config
    from broodcase.ladder.live import play_live
    from broodcase.ladder.records import Records

    config = load_config(CONFIG_FILE)
    for _ in play_live(link, config, records=Records(WRITE_FOLDER, READ_FOLDER)):
        pass  # each result is in the log


if __name__ == "__main__":
    main()
