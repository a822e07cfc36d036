import time
from itertools import count, islice

from hypothesis import given, settings
from hypothesis import strategies as st

from vivamark.base.streams import batches, map_in_threads


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.lists(st.integers(0, 3), max_size=30), st.integers(1, 4))
def test_order_is_kept_however_long_each_item_takes(items, size):
    def work(item):
        time.sleep(item / 5000)
        return -item

    assert list(map_in_threads(work, items, size)) == [-item for item in items]
    assert [item for batch in batches(items, size) for item in batch] == items


def test_input_is_read_only_a_little_ahead():
    source = count()
    assert list(islice(map_in_threads(str, source, 2), 3)) == ["0", "1", "2"]
    assert next(source) < 20
