import pytest

from sketchkin.errors import InputError
from sketchkin.web.shelf import MAX_BYTES, Shelf


def test_a_full_shelf_forgets_what_was_used_longest_ago():
    shelf = Shelf("file", size=int)
    first, second, *_ = [shelf.put(MAX_BYTES // 30) for _ in range(30)]
    shelf.get(first)
    shelf.put(MAX_BYTES // 30)
    assert shelf.get(first)
    with pytest.raises(InputError, match="no longer has that file"):
        shelf.get(second)
    assert shelf.get(shelf.put(2 * MAX_BYTES)) == 2 * MAX_BYTES
