"""Whatever is wrong with a stored file, reading it gives a result that can be used, or an InputError."""

import copy
import json
from contextlib import suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra import numpy as arrays

from broodcase.cbr.archive import reading
from broodcase.config.bot import BotConfig, load_config
from broodcase.config.builds import load_build
from broodcase.config.loading import SHIPPED
from broodcase.config.scenarios import LearnerChanges, RewardChanges, load_scenario
from broodcase.errors import InputError
from broodcase.lab.maps import load_map
from broodcase.lab.training import lessons
from broodcase.navigation.cases import NavigationCases
from broodcase.viewer.inspection import inspect_file

pytestmark = pytest.mark.filterwarnings("error")

TESTS = Path(__file__).parent
ODD = [None, True, -1, 0, 1, 7, 255, 2**31, 10**30, 10**400, 0.5, 1e300, float("nan"), float("inf")]
ODD += ["", "\0", "\ud800", "x" * 300, "zealot", "Zerg", "..", "a.yaml", [], {}]
EXTREMES = [0, 1e-45, 1, 64, 10**5, 10**6, 1e39, -1e39]
VALUES = st.recursive(
    st.sampled_from(ODD),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["", "at", "name"]), inner),
    max_leaves=4,
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("readers")


def with_one_change(tree, draw):
    """One value, at any depth, is replaced or taken out."""
    holder, key = (root := [copy.deepcopy(tree)]), 0
    while (
        isinstance(node := holder[key], dict | list) and node and (holder is root or draw(st.integers(0, 5)))
    ):
        holder, key = node, draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
    if draw(st.integers(0, 5)):
        holder[key] = draw(VALUES)
    else:
        del holder[key]
    return root[0]


def misshapen(array, draw):
    others = arrays.arrays(arrays.scalar_dtypes(), arrays.array_shapes(min_dims=0, min_side=0, max_side=3))
    filled = [
        np.full(array.nbytes, byte, np.uint8).view(array.dtype).reshape(array.shape)
        for byte in (0, 127, 128, 255)
    ]
    return draw(st.sampled_from([*filled, array[:0], array[1:], array[None], array.T]) | others)


@cache
def archive_at(path):
    with reading(path) as archive:
        return archive


@pytest.mark.parametrize(
    "sample",
    [
        TESTS / "builds/cases-v1.npz",
        TESTS / "fixtures/abilities-v1.npz",
        TESTS / "fixtures/trace-v1.npz",
        *sorted(TESTS.glob("navigation/*-v1.npz")),
    ],
    ids=lambda path: path.stem,
)
@given(data=st.data())
def test_an_archive_with_a_wrong_part(folder, sample, data):
    archive = archive_at(sample)
    header = {"kind": archive.kind, "version": archive.version, "settings": archive.settings}
    members = dict(archive.arrays)
    if name := data.draw(st.none() | st.sampled_from(list(members))):
        members[name] = misshapen(members[name], data.draw)
    else:
        header = with_one_change(header, data.draw)
    np.savez(folder / "changed.npz", header=np.frombuffer(json.dumps(header).encode(), np.uint8), **members)
    with suppress(InputError):
        contents = inspect_file(folder / "changed.npz")
        assert json.dumps(contents.summary, allow_nan=False)
        assert contents.as_text().encode()
        assert len({len(column) for column in contents.table().values()}) == 1


@pytest.mark.parametrize(
    ("read", "text"),
    [
        (load_map, (SHIPPED / "maps/blocked.yaml").read_text()),
        (load_build, (SHIPPED / "builds/one_gate_dragoons.yaml").read_text()),
        (load_config, BotConfig().model_dump_json()),
        (load_scenario, (SHIPPED / "scenarios/combined.yaml").read_text()),
    ],
    ids=["map", "build", "bot", "scenario"],
)
@given(data=st.data())
def test_a_yaml_file_with_a_wrong_value(folder, read, text, data):
    path = folder / "changed.yaml"
    path.write_text(yaml.safe_dump(with_one_change(yaml.safe_load(text), data.draw)))
    try:
        read(path)
    except InputError as error:
        message = str(error)
    else:
        return
    assert message.startswith(str(path))
    assert len(message) < 1000


@pytest.mark.parametrize("name", ["x" * 300, "x/" * 3000, "a\0.yaml", "\ud800.yaml"], ids=range(4))
@pytest.mark.parametrize(
    ("read", "text"),
    [
        (load_build, "race: zerg\nsteps: [drone]\nthen: NAME"),
        (load_config, "strategy: {build: NAME}"),
        (load_config, "strategy: {cases: NAME}"),
        (load_config, "strategy: {history: {write: NAME}}"),
        (load_config, "micro: {learn_to: NAME}"),
    ],
)
def test_a_name_that_no_file_can_have_is_refused_with_its_place(folder, read, text, name):
    (path := folder / "named.yaml").write_text(text.replace("NAME", json.dumps(name)))
    with pytest.raises(InputError, match=r"named\.yaml.*(then|build|cases|write|learn_to)"):
        read(path)


@pytest.mark.parametrize(
    ("read", "text", "message"),
    [
        (
            load_config,
            "race: zerg\nstrategy: {build: for_pool}",
            r"strategy\.build.*did you mean 'four_pool'",
        ),
        (load_scenario, "forces: [{own: [{type: probe}]}]\nlearner: {rate: 1.0e-45}", r"learner\.rate"),
    ],
)
def test_a_setting_that_would_fail_later_is_refused_with_its_line(folder, read, text, message):
    (path := folder / "later.yaml").write_text(text)
    with pytest.raises(InputError, match=rf"later\.yaml\D+2\D.*{message}"):
        read(path)


@given(data=st.data())
def test_a_learner_that_a_scenario_is_allowed_learns_what_can_be_read_back(folder, data):
    section, schema = data.draw(st.sampled_from([("learner", LearnerChanges), ("reward", RewardChanges)]))
    key, value = data.draw(st.sampled_from(list(schema.model_fields))), data.draw(st.sampled_from(EXTREMES))
    changes = {section: {key: [value, value] if key in ("epsilon", "temperature") else value}}
    duel = {"forces": [{"own": [{"type": "dragoon"}], "enemies": [{"type": "marine"}]}], "frame_limit": 60}
    (folder / "duel.yaml").write_text(yaml.safe_dump(duel | changes))
    try:
        scenario = load_scenario(folder / "duel.yaml")
        settings = scenario.settings()
    except InputError:
        return
    base = lessons.trained(NavigationCases(settings), scenario, 1, 0)
    base.save(folder / "duel.npz")
    assert len(NavigationCases.load(folder / "duel.npz")) == len(base) > 0
