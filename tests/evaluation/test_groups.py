import pytest

from vivamark.corpus.records import Response
from vivamark.evaluation.groups import age_group, speaker_groups


@pytest.mark.parametrize(
    ("age", "group"),
    [
        *[("6", "children"), ("17.9", "children"), ("12,5", "children"), ("18", "adults")],
        *[("teenager", "teenager"), ("20-29", "20-29"), ("nan", "nan"), ("", "")],
    ],
)
def test_years_become_children_or_adults_and_names_stay(age, group):
    assert age_group(age, 18) == group


def test_every_response_is_in_one_group_of_each_known_attribute():
    responses = [
        Response("1", "p", "a", gender="F"),
        Response("2", "p", "b", gender="f"),
        Response("3", "p", "c"),
    ]
    found = [(*group.values(), chosen.tolist()) for group, chosen in speaker_groups(responses, 18)]
    assert found == [
        ("gender", "f", 2, [True, True, False]),
        ("gender", "unknown", 1, [False, False, True]),
    ]
