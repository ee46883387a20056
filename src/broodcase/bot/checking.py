"""Finding the mistakes in a bot's settings, and in the files that they name, before a match begins."""

from loguru import logger

from broodcase.bot.bot import Bot
from broodcase.config.bot import BotConfig
from broodcase.errors import InputError
from broodcase.files import check_output, check_output_folder
from broodcase.game.ids import Race
from broodcase.game.tables import RACES


def check_settings(config: BotConfig) -> None:
    """Load all that a match would load, and make sure that what it learns can be saved.

    A mistake is an InputError or an OSError that names the file.
    """
    for race in RACES if config.race == Race.Random else [config.race]:
        Bot(config.model_copy(update={"race": race}))
    history = config.strategy.history
    if folder := history.write or history.read:
        if config.strategy.build:
            raise InputError(f"{folder}: a bot that follows `strategy.build` keeps and uses no history")
        if history.write:
            check_output_folder(folder)
        elif not folder.is_dir():
            logger.warning("{} is not a folder, so the bot plays without a history", folder)
    if config.micro.learn_to:
        check_output(config.micro.learn_to, force=True)
