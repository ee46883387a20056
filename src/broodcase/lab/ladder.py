"""What a bundle runs. Ladders start it in StarCraft's folder, and it writes only to bwapi-data/write."""

import os
from contextlib import closing
from pathlib import Path

from broodcase.bwapi.link import connect

AI_FOLDER, READ_FOLDER, WRITE_FOLDER = (Path("bwapi-data", name) for name in ("AI", "read", "write"))
CONFIG_FILE = AI_FOLDER / "bot.yaml"


def main() -> None:
    with closing(connect(lambda message: print(message, flush=True))) as link:
        # The server now waits for us, so the slow imports cannot cost the match.
        os.environ["OPENBLAS_NUM_THREADS"] = "1"
        from broodcase.config.bot import load_config
        from broodcase.config.strategy import HistoryFolders
        from broodcase.lab.live import play_live
        from broodcase.lab.records import Records

        config = load_config(CONFIG_FILE)
        history = HistoryFolders(read=READ_FOLDER, write=WRITE_FOLDER)
        config = config.model_copy(
            update={"strategy": config.strategy.model_copy(update={"history": history})}
        )
        records = Records(WRITE_FOLDER, READ_FOLDER)
        for _ in play_live(link, config, records=records):
            pass  # each result is in the log


if __name__ == "__main__":
    main()
