from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from broodcase.errors import InputError
from broodcase.navigation.cases import NavigationCases
from broodcase.navigation.lessons import Lesson
from tests.navigation.test_cases import base_of, held

CONTENTS = st.dictionaries(
    st.integers(0, 48), st.tuples(st.integers(-99, 99), st.integers(0, 99)), min_size=1
)


def base_with(contents):
    values, visits = zip(*contents.values(), strict=True)
    return base_of(list(contents), values, visits)


@given(CONTENTS, CONTENTS)
def test_with_no_other_writer_the_base_becomes_what_the_match_made_it(start, changes):
    learned = {
        cell: (value, visits + start.get(cell, (0, 0))[1]) for cell, (value, visits) in changes.items()
    }
    base, after = base_with(start), base_with(start | learned)
    Lesson.between(base, after).teach(base)
    assert np.array_equal(base.values, after.values)
    assert np.array_equal(base.visits, after.visits)
    assert base.games == 1


@pytest.mark.parametrize("order", [1, -1])
def test_matches_from_one_start_are_averaged_by_their_own_visits_and_do_not_add_up(order, tmp_path):
    base = base_with({0: (0, 1000), 9: (5, 1000)})
    ends = {0: (10, 1030), 9: (5, 1000), 20: (7, 3)}, {0: (2, 1010), 9: (6, 1001)}
    for lesson in [Lesson.between(base, base_with(end)) for end in ends][::order]:
        lesson.save(tmp_path / "lesson")
        Lesson.load(tmp_path / "lesson").teach(base)
    assert held(base) == pytest.approx({0: 8, 9: 6, 20: 7}, abs=0.03)
    assert (base.games, base.visits[0]) == (2, 1040)


def test_a_lesson_of_another_learner_is_refused():
    base = base_of([0])
    with pytest.raises(InputError, match=r"different discount \(0\.1 and"):
        Lesson.between(base, base).teach(NavigationCases(replace(base.settings, discount=0.1)))


def test_a_version_1_lesson_opens():
    Lesson.load(Path(__file__).with_name("navigation-v1.lesson")).teach(base := base_with({0: (0, 10)}))
    assert held(base) == {0: 4, 20: 7}
