"""`broodcase experiment`: the papers' tables and figures."""

from typer import Typer

from broodcase.cli.experiment_builds import build_orders, learning, neighborhoods
from broodcase.cli.experiment_fidelity import fidelity
from broodcase.cli.experiment_navigation import navigation

app = Typer(no_args_is_help=True, rich_markup_mode=None, help="Reproduce the papers' tables and figures.")
app.command()(build_orders)
app.command()(neighborhoods)
app.command()(learning)
app.command()(navigation)
app.command()(fidelity)
