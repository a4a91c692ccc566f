"""`sketchkin recognize`."""

import json

import numpy as np
import pytest
from click.testing import CliRunner

from sketchkin.cli import main
from tests.recognition.figures import CIRCLE, CLOUD, FLAG, HOUSE, RECTANGLE, H, by_hand, plain


def row(figure, seed=0, **fields):
    return json.dumps({"strokes": plain(by_hand(figure, seed)), **fields}, ensure_ascii=False)


@pytest.fixture
def run(tmp_path):
    def run(ink, teach=None, options=()):
        for name, content in {"ink": ink, "teach": teach}.items():
            if content is not None:
                (tmp_path / name).write_bytes(
                    content if isinstance(content, bytes) else content.encode()
                )
        lesson = [] if teach is None else ["--teach", str(tmp_path / "teach")]
        return CliRunner().invoke(main, ["recognize", str(tmp_path / "ink"), *lesson, *options])

    return run


def labels(result):
    assert result.exit_code == 0, result.output
    return [json.loads(line)["label"] for line in result.stdout.splitlines()]


def test_each_sample_gets_a_line(run):
    result = run("\n".join([row(CIRCLE, label="star"), row(CLOUD), '{"strokes": [[]]}']))
    assert labels(result) == ["ellipse", None, None]
    first = json.loads(result.stdout.splitlines()[0])
    assert first["form"] == "circle"
    assert 0.9 < first["confidence"] <= 1


@pytest.mark.parametrize("method", ["both", "svm", "grammar"])
def test_the_nearest_taught_label_is_named(run, method):
    lesson = "\n".join([row(HOUSE, label="Häuschen"), row(H, label=7)])
    ink = "\n".join([row(H, 1), row(HOUSE, 1), row(RECTANGLE)])
    assert labels(run(ink, lesson, ["--method", method]))[:2] == [7, "Häuschen"]


def test_labels_that_look_the_same_name_one_symbol(run):
    lesson = "\n".join([row(HOUSE, label="caf\u00e9"), row(H, label=" cafe\u0301 ")])
    assert labels(run(lesson, lesson)) == ["café", "café"]


def test_turns_lets_a_symbol_lie_at_any_angle(run):
    lesson = "\n".join([row(FLAG, label="flag"), row([[0, 2j], [2j, -1.1 + 2j]], label="J")])
    ink = row([-np.array(line) for line in FLAG])
    assert labels(run(ink, lesson)) + labels(run(ink, lesson, ["--turns"])) == ["J", "flag"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\r\n", "\r", "\n\n"])
def test_any_encoding_and_line_end(run, encoding, newline):
    text = newline.join([row(CIRCLE), row(RECTANGLE), ""])
    assert labels(run(text.encode(encoding))) == ["ellipse", "quadrangle"]


def test_time_and_pressure_may_follow_x_and_y(run):
    stamped = [
        [[*p, 1.7e12 + i, 0.5] for i, p in enumerate(line)] for line in plain(by_hand(CIRCLE))
    ]
    assert labels(run(json.dumps({"strokes": stamped}))) == ["ellipse"]


@pytest.mark.parametrize(
    ("ink", "teach", "words"),
    [
        (None, None, "No such file"),
        (row(CIRCLE) + "\n{", None, "line 2"),
        ('{"points": []}', None, "strokes"),
        ('{"strokes": [[[1, NaN]]]}', None, "line 1"),
        (b'{"label": "\xe4", "strokes": []}', None, "Save it as UTF-8"),
        (row(H), row(H, label=""), "needs a label"),
        (row(H), '{"label": "dot", "strokes": [[[1, 1]]]}', "a line or two"),
        (row(H), "", "no examples"),
    ],
    ids=range(8),
)
def test_a_bad_file_gets_one_line_and_no_results(run, ink, teach, words):
    result = run(ink, teach)
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert words in result.stderr
