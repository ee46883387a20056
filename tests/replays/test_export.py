import pytest

from broodcase.config.bot import scripted
from broodcase.config.builds import load_build
from broodcase.errors import InputError
from broodcase.game.ids import Race, UnitType
from broodcase.game.items import ITEMS
from broodcase.game.names import item_named, plain_name
from broodcase.lab.maps import load_map
from broodcase.lab.match import play_match
from broodcase.replays.cases import Wanted
from broodcase.replays.export import choose_player, exported_build
from broodcase.replays.rep import parse_replay
from tests.replays.writing import Script, duel, rep, stream_of


def lines(build):
    return [(plain_name(step.make.name), step.up_to, step.at) for step in build.steps]


def zerg_against_protoss(zerg):
    return parse_replay(rep(stream_of(Script(0).workers(Race.Protoss), zerg, end_frame=6000)))


def test_each_thing_is_made_at_the_supply_at_which_the_winner_made_it():
    replay = parse_replay(duel())
    build = exported_build(replay, choose_player(replay))
    assert (build.race, build.against) == (Race.Protoss, (Race.Zerg,))
    assert lines(build) == [("Probe", 9, 4), ("Pylon", 1, 9), ("Gateway", 1, 9), ("Zealot", 1, 9)]


def test_a_drone_that_becomes_a_building_frees_its_supply_and_no_spare_creep_colony_is_kept():
    zerg = Script(1).workers(Race.Zerg).build(1900, "spawning pool", 100, 90)
    replay = zerg_against_protoss(zerg.build(2900, "creep colony", 101, 94).make(3500, "sunken", 101))
    build = exported_build(replay, choose_player(replay, Wanted(Race.Zerg)))
    assert lines(build) == [("Drone", 9, 4), ("Spawning Pool", 1, 9), ("Sunken Colony", 1, 7)]


def test_with_no_known_winner_a_player_has_to_be_chosen():
    with pytest.raises(InputError, match="choose a player"):
        choose_player(zerg_against_protoss(Script(1).workers(Race.Zerg)))


def test_every_item_is_read_back_from_the_name_that_is_written():
    assert all(item_named(plain_name(item.name).lower()) is item for item in ITEMS)


def test_the_command_writes_a_build_that_is_played_and_goes_on(cli, tmp_path):
    (replay := tmp_path / "game.rep").write_bytes(duel())
    cli("export", replay, "--then", "protoss_late_game", "--out", out := tmp_path / "mine.yaml")
    assert load_build(out).then_at == 9
    assert "secret" not in out.read_text().lower()
    result = play_match(load_map("close"), [scripted(str(out)), scripted("idle")], frame_limit=4500)
    counts = result.bots[0].board.frame.mine.counts()
    assert counts[UnitType.Protoss_Zealot] >= 1
    assert counts[UnitType.Protoss_Probe] > 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("--race", "terran"), "game.rep: no player of that name and race"),
        (("--then", "zerg_macro"), "--then needs a Protoss build"),
        (("--then", "protos_macro"), "did you mean 'protoss_macro'"),
    ],
)
def test_the_command_refuses_what_it_cannot_write(cli, tmp_path, options, message):
    (replay := tmp_path / "game.rep").write_bytes(duel())
    assert message in cli("export", replay, *options).err
