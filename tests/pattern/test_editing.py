"""Locks, rerolls and a changed example, and what they leave alone."""

import pytest
from msgspec.structs import replace

from sketchkin.geometry import codec
from sketchkin.pattern.arrange import arrange
from sketchkin.pattern.placement import Arrangement
from sketchkin.pattern.tweaks import rerolled
from tests.pattern.motifs import BLOB, HOOK, SLACK_MM, arranged, brief, least_gap, ring

KINDS = {
    "scatter": {},
    "half-drop": {"layout": "half-drop"},
    "border": {"area": "border", "guides": [ring(0, 50)]},
}
every_kind = pytest.mark.parametrize("design", KINDS.values(), ids=KINDS)


def keys(placements):
    return {placement.motif.key for placement in placements}


def with_locks(asked, placements, tweaked=False):
    some = [replace(p, locked=p.id % 4 == 0) for p in placements]
    return replace(asked.answered(some, Arrangement()), tweaked=tweaked)


@every_kind
def test_a_reroll_gives_a_new_motif_in_the_same_place_that_keeps_the_spacing(design):
    asked, placements = arranged(BLOB, **design)
    seen = keys(placements)
    for index in 0, 1, 5, 5, 5:
        old = placements.pop(index)
        placements.insert(index, new := rerolled(asked, old, placements))
        assert new.motif.key not in seen
        assert (new.id, new.turn) == (old.id, old.turn)
        assert abs(new.at - old.at) < 2
        seen.add(new.motif.key)
    assert least_gap(asked, placements) >= 2 - SLACK_MM


@every_kind
@pytest.mark.parametrize(("drawing", "seed"), [(BLOB, 1), (HOOK, 0)], ids=["shuffle", "redraw"])
def test_locked_motifs_stay_while_the_others_change_around_them(design, drawing, seed):
    before = with_locks(*arranged(BLOB, **design))
    asked = brief(drawing, seed=seed, **design)
    after = list(arrange(asked, before))
    locked = [p for p in before.placements if p.locked]
    assert [p for p in after if p.locked] == locked
    assert keys(after) & keys(before.placements) == keys(locked)
    assert len({p.id for p in after}) == len(after) > 2 * len(locked)
    assert least_gap(asked, after) >= 2 - SLACK_MM


def test_a_locked_motif_goes_only_when_its_sheet_no_longer_holds_it():
    before = with_locks(*arranged(BLOB, area="sheet", layout="grid", width=120))
    after = arrange(brief(BLOB, area="sheet", layout="grid", width=60), before)
    inside = [p for p in before.placements if p.locked and p.x < 50]
    assert [p for p in after if p.locked] == inside != []


def test_a_new_example_takes_the_places_that_were_set_by_hand():
    asked, placements = arranged(BLOB)
    before = with_locks(asked, placements[:-3], tweaked=True)
    after = list(arrange(brief(HOOK), before))
    assert [(p.id, p.at) for p in after] == [(p.id, p.at) for p in before.placements]
    assert keys(after) & keys(placements) == keys(p for p in after if p.locked)
    assert least_gap(asked, after) >= 2 - SLACK_MM


@every_kind
def test_an_arrangement_is_read_back_as_it_was_saved(design):
    saved = with_locks(*arranged(BLOB, **design))
    loaded = codec.decode(codec.encode(saved), Arrangement)
    assert [(p.motif.key, p.affine, p.locked) for p in loaded.placements] == [
        (p.motif.key, p.affine, p.locked) for p in saved.placements
    ]
