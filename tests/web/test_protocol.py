import re
from pathlib import Path

import pytest

from sketchkin.web.topics import TOPICS
from tests.trials.nonsense import routes_of

MANUAL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("topic", TOPICS, ids=lambda topic: topic.routes.name)
def test_the_manual_names_every_event_edit_and_route(topic):
    routes = (re.sub("<.*?>", "ID", route) for route in routes_of(topic))
    names = [*topic.events, *topic.edits, *topic.errands, *routes]
    assert [name for name in names if not re.search(rf"`{re.escape(name)}\b", MANUAL)] == []
