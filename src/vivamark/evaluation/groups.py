"""Splits a test set by the age and gender of its speakers."""

from collections.abc import Iterator, Sequence
from itertools import compress

import numpy as np

from vivamark.corpus.records import Response

GROUP_COLUMNS = ("attribute", "group", "speakers")


def age_group(age: str, adult_age: int) -> str:
    """`children` or `adults` for a number of years; a corpus's own name for a group is kept."""
    years = age.replace(",", ".")
    if not years.replace(".", "", 1).isdecimal():
        return age
    return "adults" if float(years) >= adult_age else "children"


def speaker_groups(
    responses: Sequence[Response], adult_age: int
) -> Iterator[tuple[dict[str, object], np.ndarray]]:
    """The GROUP_COLUMNS of each group, and which responses are in it."""
    attributes = {
        "age": [age_group(response.age.casefold(), adult_age) for response in responses],
        "gender": [response.gender.casefold() for response in responses],
    }
    for attribute, values in attributes.items():
        if not any(values):
            continue
        groups = np.array([value or "unknown" for value in values], dtype=object)
        for group in sorted(set(groups)):
            chosen = groups == group
            speakers = {response.speaker for response in compress(responses, chosen)} - {""}
            yield (
                {"attribute": attribute, "group": group, "speakers": len(speakers) or None},
                chosen,
            )
