import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.navigation.retrieval import Grid, Scan, index_for


def plain_nearest(penalties, cases, query):
    distances = [
        sum(table[a, b] for table, a, b in zip(penalties, query, case, strict=True)) for case in cases.T
    ]
    return distances.index(min(distances)), min(distances)


@pytest.mark.parametrize("kind", [Grid, Scan])
@given(
    sizes=st.lists(st.integers(2, 6), min_size=1, max_size=5),
    additions=st.lists(st.integers(1, 70), min_size=1, max_size=4),
    seed=st.integers(0, 1000),
)
def test_finds_what_a_plain_search_finds_as_cases_arrive(kind, sizes, additions, seed):
    rng = np.random.default_rng(seed)
    penalties = [rng.integers(1, 4, (size, size)) * 300 * (1 - np.eye(size, dtype=int)) for size in sizes]
    index, cases = kind(penalties), np.zeros((len(sizes), 0), np.uint8)
    for count in additions:
        new, queries = (rng.integers(0, sizes, (n, len(sizes)), np.uint8).T for n in (count, 6))
        index.add(new)
        cases = np.concatenate([cases, new], axis=1)
        found = list(zip(*index.nearest(queries), strict=True))
        assert found == [plain_nearest(penalties, cases, query) for query in queries.T]


def test_long_descriptions_are_scanned_and_short_ones_tabulated():
    table = 1 - np.eye(8, dtype=int)
    assert (type(index_for([table] * 5)), type(index_for([table] * 49))) == (Grid, Scan)
