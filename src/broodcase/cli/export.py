"""`broodcase export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option, echo

from broodcase.cli.options import Force
from broodcase.errors import InputError, blaming


def export(
    path: Annotated[Path, Argument(metavar="REPLAY", help="A .rep file.")],
    out: Annotated[Path | None, Option(help="The build to write.  [default: print it]")] = None,
    player: Annotated[
        str | None,
        Option(metavar="NAME", help="Whose build, in any letter case; * is any text.  [default: the winner]"),
    ] = None,
    race: Annotated[str | None, Option(help="Choose the player by race.")] = None,
    supply: Annotated[int, Option(min=4, max=200, help="End the build at this supply.")] = 200,
    then: Annotated[
        str | None, Option(metavar="BUILD", help="A shipped build that takes over where it ends.")
    ] = None,
    force: Force = False,
) -> None:
    """Write a player's build order from a replay as a YAML build, with supply counts, that --build plays."""
    from broodcase.config.builds import load_build
    from broodcase.config.loading import shipped_names
    from broodcase.files import check_output, replacing
    from broodcase.game.names import one_of, race_named
    from broodcase.replays.cases import Wanted
    from broodcase.replays.export import choose_player, export_build
    from broodcase.replays.rep import read_replay

    if out:
        check_output(out, force)
    wanted = Wanted(race_named(race) if race else None, players=(player,) if player else ())
    then = then and one_of("build", shipped_names("builds"))(then)
    replay = read_replay(path)
    with blaming(path):
        chosen = choose_player(replay, wanted)
        if then and ((sequel := load_build(then)).race != chosen.race or sequel.then):
            raise InputError(f"--then needs a {chosen.race.name} build with no `then` of its own, not {then}")
        text = export_build(replay, chosen, supply, then)
    if out:
        with replacing(out) as stream:
            stream.write(text.encode())
    else:
        echo(text, nl=False)
