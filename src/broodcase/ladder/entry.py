"""What a bundle runs. Ladders start it in StarCraft's folder, and it writes only to bwapi-data/write."""

import os
import shutil
from contextlib import closing, suppress
from pathlib import Path

from broodcase.bwapi.link import Link, connect

AI_FOLDER, READ_FOLDER, WRITE_FOLDER = (Path("bwapi-data", name) for name in ("AI", "read", "write"))
CONFIG_FILE = AI_FOLDER / "bot.yaml"
HISTORY_FOLDER = AI_FOLDER / "history"  # the histories that the user had when they made the bundle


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

    _bring_histories()
    for _ in play_live(link, load_config(CONFIG_FILE), records=Records(WRITE_FOLDER, READ_FOLDER)):
        pass  # each result is in the log


def _bring_histories() -> None:
    """An uploaded zip cannot fill the read folder, so the bundle's histories get there through `write`."""
    for path in HISTORY_FOLDER.glob("*"):
        if not any((folder / path.name).exists() for folder in (READ_FOLDER, WRITE_FOLDER)):
            with suppress(OSError):  # the match's own save will report a folder that cannot be written
                shutil.copyfile(path, WRITE_FOLDER / path.name)


if __name__ == "__main__":
    main()
