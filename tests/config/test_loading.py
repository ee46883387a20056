from typing import Annotated, Literal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.config.bot import BotConfig
from broodcase.config.fields import UnitName, any_case
from broodcase.config.loading import Schema, load
from broodcase.errors import InputError
from broodcase.game.ids import UnitType

Stance = Literal["hold", "attack-move"]


class Group(Schema):
    unit: UnitName
    count: int = 1
    stance: Annotated[Stance, any_case(Stance)] = "hold"


class Army(Schema):
    groups: tuple[Group, ...] = ()


CLEAN = "groups:\n  - unit: dragoon\n    count: 4\n    stance: attack-move\n"


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("yaml") / "army.yaml"

    def read(content):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return load(path, Army)

    return read


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n\r\n"),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.upper(),
        CLEAN.replace("4", "'4'"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(read, saved):
    assert read(saved) == Army(groups=[Group(unit=UnitType.Protoss_Dragoon, count=4, stance="attack-move")])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            CLEAN.replace("count", "cont"),
            r"army.yaml:3: groups.0: unknown key 'cont'; did you mean 'count'\?",
        ),
        (
            CLEAN.replace("dragoon", "dragon"),
            r":2: groups.0.unit: unknown unit 'dragon'; did you mean 'dragoon'",
        ),
        (CLEAN.replace("attack-", "atack "), r":4: .*did you mean 'attack-move'"),
        (CLEAN + "    Count: 5\n", r":5: duplicate key 'Count'"),
        (CLEAN.replace("4", "four"), r":3: groups.0.count: .*integer"),
        (CLEAN.replace("attack-move", ""), r":4: groups.0.stance: has no value"),
        (CLEAN.replace("count: ", "count:\xa0"), "no-break space"),
        (CLEAN.replace("4", "yes"), r":3: groups.0.count: .*integer"),
        (CLEAN.replace("4", "2:30"), r":3: groups.0.count: .*integer"),
        (CLEAN.replace("    ", "\t"), "indented with spaces"),
        (f"```yaml\n{CLEAN}```", "remove the ``` lines"),
        ("- dragoon", "should be a mapping"),
        ("groups: " + "[" * 5000, "nested deeper than 20"),
        ("groups: &a [*a]", "more than 50,000 values"),
        (
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)),
            "more than 50,000",
        ),
        ("#" * 300_000, "larger than 256 kB"),
        ("# caf\xe9\n".encode("cp1252"), "not UTF-8"),
    ],
    ids=range(17),
)
def test_a_fault_is_named_with_its_place(read, content, message):
    with pytest.raises(InputError, match=message):
        read(content)


def test_a_leading_zero_does_not_make_a_number_octal(read):
    assert read(CLEAN.replace("4", "010")).groups[0].count == 10


def test_a_section_whose_lines_are_commented_out_has_its_defaults(tmp_path):
    (tmp_path / "bot.yaml").write_text("micro:\n  # policy: attack-move\ntactics: {keeps_timing: No}")
    config = load(tmp_path / "bot.yaml", BotConfig)
    assert (config.micro.policy, config.tactics.keeps_timing) == ("learned", False)


@given(
    st.integers(0, len(CLEAN)),
    st.sampled_from(["!!bool ", "!!int ", "!!timestamp ", ""]),
    st.text("[]{}:&*!|>-?<a1\n\t '", max_size=6),
)
def test_a_mangled_file_loads_or_is_refused(read, at, tag, noise):
    try:
        outcome = read(CLEAN[:at] + tag + noise + CLEAN[at:])
    except InputError as error:
        outcome = error
    assert isinstance(outcome, Army) or "army.yaml" in str(outcome)
