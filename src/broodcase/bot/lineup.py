"""The managers of one match: the bot's own, with users' classes in place of them or after them."""

from collections.abc import Callable, Sequence
from typing import get_args

from broodcase.bot.army.detection import Detection
from broodcase.bot.army.militia import Militia
from broodcase.bot.army.squads import Squads
from broodcase.bot.army.tactics import Tactics
from broodcase.bot.information.intelligence import Intelligence
from broodcase.bot.information.inventory import Inventory
from broodcase.bot.information.overlords import Overlords
from broodcase.bot.information.scouting import Scouting
from broodcase.bot.macro.construction import Builders
from broodcase.bot.macro.economy import Economy
from broodcase.bot.macro.production import Production
from broodcase.bot.macro.repair import Repair
from broodcase.bot.manager import Manager
from broodcase.bot.strategy import strategy_for
from broodcase.bot.units.micro import Micro
from broodcase.config.bot import BotConfig
from broodcase.config.managers import ManagerName, UserClass, describe_failure
from broodcase.errors import InputError


def line_up(
    config: BotConfig, extra: Sequence[Manager] = (), strategy: Manager | None = None
) -> list[Manager]:
    """New managers in the order in which they run, each configured. A bad file or class is refused here."""
    makers: dict[ManagerName, Callable[[], Manager]] = {
        "intelligence": Intelligence,
        "inventory": Inventory,
        "strategy": lambda: strategy or strategy_for(config.strategy, config.race),
        "production": Production,
        "construction": Builders,
        "scouting": Scouting,
        "overlords": Overlords,
        "repair": Repair,
        "militia": Militia,
        "economy": Economy,
        "detection": Detection,
        "tactics": Tactics,
        "squads": Squads,
        "micro": Micro,
    }
    replaced = config.managers.replace
    return [
        *(
            _users(replaced[name], config) if name in replaced else _configured(makers[name](), config)
            for name in get_args(ManagerName)
        ),
        *(_users(added, config) for added in config.managers.add),
        *(_configured(manager, config) for manager in extra),
    ]


def _configured(manager: Manager, config: BotConfig) -> Manager:
    manager.configure(config)
    name, period = type(manager).__name__, manager.period_frames
    if not isinstance(period, int) or period < 1:
        raise InputError(f"{name}.period_frames is {period!r}; it must be a whole number of at least 1")
    if type(manager).run is Manager.run:
        raise InputError(f"{name} has no method `run`")
    return manager


def _users(named: UserClass, config: BotConfig) -> Manager:
    cls = named.load().cls
    if not issubclass(cls, Manager):
        raise InputError(f"{named.path}: {named.name} is not a subclass of broodcase.api.Manager")
    try:
        return _configured(cls(), config)
    except InputError as error:
        raise InputError(f"{named.path}: {error}") from None
    except Exception as error:
        raise InputError(describe_failure(named.path, error)) from None
