"""`broodcase view`: recorded matches as a page."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from broodcase.cli.options import Html, Json
from broodcase.cli.output import report


def view(
    traces: Annotated[
        list[Path], Argument(metavar="TRACE [TRACE]", help="One player's trace, or both players'.")
    ],
    html: Html = None,
    as_json: Json = False,
) -> None:
    """Turn a recorded match into one page that works offline, by default beside the trace."""
    from broodcase.replays.pairing import read_match
    from broodcase.viewer.page import write_page

    match = read_match(traces)
    page = html or traces[0].with_suffix(".html")
    write_page(match, page)
    report({"html": str(page)}, f"Open {page} in a browser.", as_json)
