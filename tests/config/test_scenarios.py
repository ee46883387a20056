import pytest

from broodcase.config.scenarios import load_scenario
from broodcase.errors import InputError
from broodcase.navigation.stance import Stance

FIGHT = "forces: [{own: [{type: dragoon}], enemies: [{type: zealot}]}]\n"


def load(tmp_path, text):
    (tmp_path / "mine.yaml").write_bytes(text.encode())
    return load_scenario(tmp_path / "mine.yaml")


def test_reads_a_file_as_people_type_it_and_changes_the_learner(tmp_path):
    scenario = load(
        tmp_path,
        "\ufeffForces:\r\n\r\n- Own: [{Type: DRAGOON, count: [2, 4]}]\r\n  stances: [Hold]\r\n"
        "  enemies: [{type: Protoss_Zealot, behaviour: Attack Move}]\r\n"
        "reward: {damage-taken: 3}\r\nlearner: {exploration: R-Max}\r\n",
    )
    forces, settings = scenario.forces[0], scenario.settings()
    assert (forces.own[0].count, forces.enemies[0].count, forces.stances) == ((2, 4), (1, 1), (Stance.HOLD,))
    assert (settings.reward.damage_taken, settings.reward.damage_dealt, settings.exploration) == (
        3,
        1,
        "r-max",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("forces: [{own: [{type: dragon}]}]", "did you mean 'dragoon'"),
        ("forces: [{own: [{type: dragoon}]}]", "needs enemies"),
        ("forces: [{own: [{type: pylon}]}]", "cannot move"),
        ("forces: [{own: [{type: zealot, count: [4, 2]}]}]", r"\[least, most\]"),
        ("forces: [{own: [{type: zealot, count: 0}]}]", "at least 1"),
        ("forces: [{own: [{type: zealot, count: 60}, {type: dragoon, count: 60}]}]", "at most 100"),
        ("forces: [{own: [{type: zealot}], own_upgrades: [gateway]}]", "not an upgrade"),
        (FIGHT + "score: targets", "go together"),
        (FIGHT + "border_px: 1000", "no room"),
        (FIGHT + "layout: {own_at_px: [3000, 10]}", "off the map"),
        (FIGHT + "learner: {weights: {enemy mop: 1}}", "did you mean 'enemy map'"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, message):
    with pytest.raises(InputError, match=rf"mine\.yaml:\d+: .*{message}"):
        load(tmp_path, text)
