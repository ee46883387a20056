"""`broodcase tuning`: the numbers that decide play."""

from itertools import groupby

from broodcase.cli.options import ConfigFile, Json
from broodcase.cli.output import report


def tuning(config: ConfigFile = None, as_json: Json = False) -> None:
    """List the bot's tunable numbers with their ranges and meanings, as YAML to paste into its settings."""
    from broodcase.config.bot import load_config

    settings = list(load_config(config).tuning.settings())
    lines = ["tuning:  # these may be renamed or given new defaults in any release"]
    for section, numbers in groupby(settings, lambda setting: setting.section):
        lines.append(f"  {section}:")
        lines += [f"    {f'{n.name}: {n.value}':<28} # {n.low} to {n.high}: {n.meaning}" for n in numbers]
    report([setting._asdict() for setting in settings], "\n".join(lines), as_json)
