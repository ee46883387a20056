import doctest
import math
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.cbr import (
    Best,
    CaseLibrary,
    Concept,
    Constant,
    Costs,
    Exponential,
    GeneralizeMethod,
    InverseDistance,
    Match,
    RecallMethod,
    Retriever,
)
from broodcase.errors import InputError

FEATURES = list("abcde")
CONCEPTS = [Concept("ab", ("a", "b")), Concept("c", ("c",)), Concept("de", ("d", "e"))]
BEHAVIORS = ["x", "y", "z"]


def test_the_tutorial_gives_the_papers_distances_and_weights():
    failed, attempted = doctest.testfile(
        str(Path(__file__).parents[2] / "docs/cbr.md"), module_relative=False
    )
    assert attempted > 20
    assert not failed


def edit_distance(distance, concept, query, state):
    if isinstance(distance, Constant):
        return distance.cost
    gaps = {name: state[name] - query[name] for name in concept.features}
    return sum(distance.each[name] * max(gap, -gap * distance.surplus) for name, gap in gaps.items())


def as_in_the_paper(query, state, behavior, recall, generalize, cap):
    """Figure 1: transform with ever more generalize methods until recall succeeds, then evaluate."""
    method = next((method for method in recall if behavior in method.behaviors), None)
    if method is None or (method.precondition and not method.precondition(query, behavior)):
        return math.inf

    def matches(concept, match):
        ours, theirs = ([side[name] for name in concept.features] for side in (query, state))
        return ours == theirs if match is Match.EXACT else sum(ours) >= sum(theirs)

    for count in range(len(generalize) + 1 if cap is None else cap + 1):
        for applied in map(dict, combinations(generalize, count)):
            if all(
                concept in applied or matches(concept, match) for concept, match in method.concepts.items()
            ):
                return sum(edit_distance(d, concept, query, state) for concept, d in applied.items())
    return math.inf


states = st.fixed_dictionaries({name: st.integers(0, 2) for name in FEATURES})
subsets = st.dictionaries(st.sampled_from(CONCEPTS), st.sampled_from(Match))
prices = st.fixed_dictionaries({name: st.integers(0, 900) for name in FEATURES})
distances = st.builds(Constant, st.integers(0, 900)) | st.builds(
    Costs, prices, st.sampled_from([0, 0.5, 1, 2])
)


@given(
    cases=st.lists(st.tuples(states, st.sampled_from(BEHAVIORS)), max_size=12),
    queries=st.lists(states, min_size=1, max_size=4),
    subsets=st.tuples(subsets, subsets),
    generalize=st.dictionaries(st.sampled_from(CONCEPTS), distances),
    cap=st.none() | st.integers(0, 3),
    precondition=st.sampled_from([None, lambda query, behavior: query["c"] > 0]),
)
def test_distances_are_those_of_the_papers_procedure(cases, queries, subsets, generalize, cap, precondition):
    recall = [
        RecallMethod("first", ["x"], subsets[0], precondition),
        RecallMethod("second", ["y"], subsets[1]),
    ]
    methods = [GeneralizeMethod(*pair) for pair in generalize.items()]
    retriever = Retriever(CaseLibrary.of(FEATURES, cases), recall, methods, InverseDistance(1), cap)
    for query in queries:
        expected = [as_in_the_paper(query, *case, recall, methods, cap) for case in cases]
        assert retriever.distances(query).tolist() == expected
        explained = retriever.explain(query)
        assert [case.distance for case in explained] == sorted(filter(math.isfinite, expected))
        assert all(sum(case.generalized.values()) == case.distance for case in explained)
        retrieved = retriever.retrieve(query, np.random.default_rng(0))
        assert retrieved in ([case.case for case in explained] or [None])


@pytest.mark.parametrize(
    ("rule", "weights"),
    [
        (InverseDistance(100), [1, 0, 1 / 2, 1, 1 / 4]),
        (Exponential(100), [1, 0, math.exp(-1), 1, math.exp(-3)]),
        (Best(), [1, 0, 0, 1, 0]),
    ],
)
def test_cases_are_selected_as_often_as_their_weights_say(rule, weights):
    distances, rng = np.array([0, np.inf, 100, 0, 300], np.float32), np.random.default_rng(0)
    counts = np.bincount([rule.select(distances, rng) for _ in range(4000)], minlength=5)
    assert counts / 4000 == pytest.approx(np.divide(weights, sum(weights)), abs=0.025)
    assert counts[1] == 0
    assert rule.select(np.full(3, np.inf, np.float32), rng) is None


def test_a_bias_moves_cases_away_or_rules_them_out():
    library = CaseLibrary.of(FEATURES, [({"c": count}, "x") for count in range(3)])
    recall = [RecallMethod("all", ["x"], {CONCEPTS[1]: Match.EXACT})]
    retriever = Retriever(library, recall, [GeneralizeMethod(CONCEPTS[1], Costs(10))], Best())
    assert retriever.retrieve({}, np.random.default_rng(0), np.array([np.inf, 11, 0], np.float32)) == 2


@pytest.mark.parametrize(
    ("recall", "generalize", "query", "message"),
    [
        ([RecallMethod("m", ["x"], {Concept("q", ("f",)): Match.EXACT})], [], {}, "unknown feature 'f'"),
        ([RecallMethod("m", ["x"], {}), RecallMethod("n", ["x"], {})], [], {}, "two recall methods"),
        (
            [RecallMethod("m", ["x"], {CONCEPTS[0]: Match.EXACT})],
            [(CONCEPTS[0], Costs({"a": 1}))],
            {},
            "no cost",
        ),
        ([], [], {"a": 0.5}, "whole numbers"),
        ([], [], {"a": -1}, "whole numbers"),
        ([], [], np.zeros(3, np.int32), "has 5 features"),
    ],
)
def test_a_wrong_declaration_or_query_is_named(recall, generalize, query, message):
    with pytest.raises(InputError, match=message):
        Retriever(CaseLibrary.of(FEATURES, [({}, "x")]), recall, generalize, Best()).distances(query)
