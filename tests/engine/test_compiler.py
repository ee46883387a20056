"""The compiler, against what the same functions give in plain Python."""

from __future__ import annotations

from enum import IntEnum
from types import SimpleNamespace
from typing import Annotated

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.engine.compiler import CompileError, machine_code
from broodcase.engine.kernel import MachineCode, RuleError, target_machine
from broodcase.engine.rules.geometry import direction, east, length, turned
from broodcase.engine.structs import Bytes, Int32s, Struct, Table, clear, copy_into, point, span_of, zeros

SQUARES = np.arange(16, dtype=np.uint8) ** 2


class Colour(IntEnum):
    RED = 3
    CRIMSON = 3


class Node(Struct):
    count: int
    share: float
    is_on: bool
    next: Node
    inside: Annotated[Int32s, 3]
    outside: Bytes


class Tree(Struct):
    nodes: Annotated[Table[Node], 2]


def halves(a: int, b: int) -> tuple[float, float]:
    return a / 2, b / 2


def mixed(a: int) -> tuple[int, float, bool]:
    return a // 3, a / 4, a > 0


def tuples(a: int, b: int) -> int:
    first, second = halves(a, b)
    whole, part, is_positive = mixed(a)
    return int(100 * (first + second)) + whole + int(4 * part) + is_positive


def arithmetic(a: int, b: int) -> int:
    divisor = b or 7
    bits = (a >> 3) + (a << 2) + (a & b) + (a ^ ~b)
    return a // divisor + a % divisor + bits + abs(a) + min(a, b, 5) + (a > b) + (a < b < 9) + Colour.CRIMSON


def constants(a: int, b: int) -> int:
    return int(SQUARES[a & 15]) - int(SQUARES[b & 15])


def geometry(a: int, b: int) -> int:
    return length(a, b) + 1000 * direction(a, b) + east(a, b) + turned(a & 255, b & 255, 20)


def fields(node: Node, a: int) -> int:
    node.count += a
    node.next.share = node.count / 4
    node.is_on = not node.is_on and node.next is not node
    for i in range(len(node.outside)):
        node.outside[i] = node.inside[i % 3] + a & 255
    return node.next.count - node.outside[0]


def whole_structs(nodes: Table[Node]) -> int:
    copy_into(nodes[1], nodes[0])
    clear(nodes[0])
    return len(nodes)


def _element(node: Node, index: int) -> int:
    return node.inside[index]


def misbehave(node: Node, how: int, value: int) -> int:
    if how == 0:
        return _element(node, value)
    if how == 1:
        node.outside[value] = 1
    elif how == 2:
        node.count = value
    elif how == 3:
        return node.next.count
    elif how == 4:
        return int(SQUARES[value])
    return 10 // value


ARITHMETIC = [tuples, arithmetic, constants, geometry]
ENTRIES = [*ARITHMETIC, fields, whole_structs, misbehave]


def compiled(entries, checked):
    return MachineCode(machine_code(entries, target_machine(checked), checked), entries, checked)


@pytest.fixture(scope="module")
def builds():
    return {checked: compiled(ENTRIES, checked) for checked in (False, True)}


@pytest.mark.parametrize("rule", ARITHMETIC)
@given(a=st.integers(-9000, 9000), b=st.integers(-9000, 9000))
def test_both_builds_compute_what_python_does(builds, rule, a, b):
    assert [getattr(code, rule.__name__)(a, b) for code in builds.values()] == [rule(a, b)] * 2


def test_a_pair_of_floats_stays_a_pair_of_floats(builds):
    assert builds[False].tuples(0, 3) == 150


@pytest.mark.parametrize("checked", [False, True])
@given(a=st.integers(-1000, 1000))
def test_fields_and_arrays_change_as_pythons_attributes_and_lists_do(builds, checked, a):
    plain = SimpleNamespace(count=5, is_on=False, inside=[1, 2, 3], outside=[0] * 4)
    plain.next = SimpleNamespace(count=9, share=0.0)
    nodes, outside = zeros(Node, 2), np.zeros(4, np.uint8)
    nodes["count"], nodes["inside"], nodes["next"] = (5, 9), (1, 2, 3), nodes[1:].ctypes.data
    point(nodes["outside"], outside)
    assert builds[checked].fields(nodes.ctypes.data, a) == fields(plain, a)
    assert (nodes["count"][0], nodes["is_on"][0], nodes["share"][1]) == (plain.count, True, plain.next.share)
    assert outside.tolist() == plain.outside


def test_a_struct_is_copied_and_cleared_whole(builds):
    nodes = zeros(Node, 3)
    nodes["count"], nodes["inside"][0] = (7, 8, 9), (1, 2, 3)
    assert builds[False].whole_structs(*span_of(nodes)) == 3
    assert (nodes["count"].tolist(), nodes["inside"][:2].tolist()) == ([0, 7, 9], [[0, 0, 0], [1, 2, 3]])


@pytest.mark.parametrize(
    ("how", "value", "message"),
    [
        (
            0,
            3,
            "index 3 is outside an array of 3 int32, in test_compiler._element, in test_compiler.misbehave",
        ),
        (0, -1, "index -1 is outside an array of 3"),
        (1, 4, "index 4 is outside an array of 4 uint8"),
        (2, 2**31, "2147483648 does not fit in Node.count"),
        (3, 1, "Node.next was never set"),
        (4, 16, "index 16 is outside an array of 16"),
        (5, 0, "division by zero, in test_compiler.misbehave"),
    ],
)
def test_the_checked_build_names_the_fault_and_the_rule(builds, how, value, message):
    node, outside = zeros(Node, 1), np.zeros(4, np.uint8)
    point(node["outside"], outside)
    with pytest.raises(RuleError, match=message):
        builds[True].misbehave(node.ctypes.data, how, value)
    assert builds[True].misbehave(node.ctypes.data, 5, 2) == 5


def returns_a_float(a: int) -> int:
    return a / 2


def _pair(a: int) -> tuple[int, int]:
    return a, a / 2


def returns_a_float_in_a_pair(a: int) -> int:
    return _pair(a)[1]


def passes_a_float(a: int) -> int:
    return length(a / 2, a)


def stores_a_float(node: Node) -> int:
    node.count = node.share
    return 0


def stores_an_int_as_a_bool(node: Node) -> int:
    node.is_on = node.count
    return 0


def stores_a_float_in_an_array(node: Node) -> int:
    node.inside[0] = 0.5
    return 0


def indexes_with_a_float(node: Node) -> int:
    return node.inside[node.share]


def inverts_a_bool(a: int) -> int:
    return ~(a > 0)


def assigns_a_struct(tree: Tree) -> int:
    tree.nodes[0] = tree.nodes[1]
    return 0


def assigns_an_array(tree: Tree, other: Tree) -> int:
    tree.nodes = other.nodes
    return 0


def asserts(a: int) -> int:
    assert a
    return a


def _unannotated(a) -> int:
    return a


def lacks_an_annotation(a: int) -> int:
    return _unannotated(a)


@pytest.mark.parametrize(
    ("rule", "message"),
    [
        (returns_a_float, "gives float64 where int64 is wanted"),
        (returns_a_float_in_a_pair, r"_pair: line \d+ gives"),
        (passes_a_float, "gives float64 where int64 is wanted"),
        (stores_a_float, "gives float64 where int64 is wanted"),
        (stores_an_int_as_a_bool, "gives int64 where bool is wanted"),
        (stores_a_float_in_an_array, "gives float64 where int64 is wanted"),
        (indexes_with_a_float, "gives float64 where int64 is wanted"),
        (inverts_a_bool, "applies ~ to a bool"),
        (assigns_a_struct, "use copy_into"),
        (assigns_an_array, "set its elements"),
        (asserts, "cannot raise or assert"),
        (lacks_an_annotation, "needs an annotation"),
    ],
)
def test_what_would_differ_from_python_is_refused_by_name(rule, message):
    with pytest.raises(CompileError, match=f"(?s)^test_compiler.*{message}"):
        compiled([rule], checked=True)
