"""The incremental SVM, on clusters in the plane."""

import numpy as np
import pytest
from scipy.optimize import minimize

from sketchkin.recognition.svm import Svm, kernel, solve

CENTRES = np.array([[0, 0], [1, 0], [0, 1], [6, 6]])
SLACK = 0.1


def clusters(count, seed):
    rng = np.random.default_rng(seed)
    labels = rng.integers(len(CENTRES), size=count)
    return rng.normal(CENTRES[labels], 0.22).astype(np.float32), labels


def answers(svm, features):
    return svm.margins(svm.likeness(features)).argmax(axis=1)


@pytest.fixture(scope="module")
def grown():
    svm = Svm.empty(2, len(CENTRES))
    for seed in range(8):
        svm = svm.updated(*clusters(150, seed), SLACK)
    return svm


@pytest.mark.parametrize("start", [0, 0.5, 1])
def test_the_solver_finds_the_optimum_of_the_dual_from_any_start(start):
    features, labels = clusters(60, 0)
    signs, slack = np.where(labels == 0, 1.0, -1.0), np.full(60, SLACK)
    gram = np.outer(signs, signs) * (kernel(features, features) + 1) + np.diag(slack)
    best = minimize(
        lambda a: (a @ gram @ a / 2 - a.sum(), gram @ a - 1),
        np.zeros(60),
        jac=True,
        bounds=[(0, None)] * 60,
        tol=1e-14,
    )
    weights = solve(features, signs, slack, np.arange(60) < 60 * start)
    assert weights == pytest.approx(best.x, abs=0.02)


def test_steps_learn_as_well_as_all_at_once_and_keep_few_samples(grown):
    everything = map(np.concatenate, zip(*(clusters(150, seed) for seed in range(8)), strict=True))
    full = Svm.empty(2).taught(*everything, SLACK)
    features, labels = clusters(2000, 99)
    right = [np.mean(answers(svm, features) == labels) for svm in (grown, full)]
    assert right[0] > max(0.97, right[1] - 0.005)
    assert len(grown.labels) < len(full.labels) / 3
    assert (grown.weights > 0).any(axis=1).all()


def test_a_step_retrains_only_the_pairs_whose_hyperplane_it_is_near(grown):
    probes, _ = clusters(50, 99)
    after = grown.updated(np.array([[0.5, -0.3]], np.float32), np.array([0]), SLACK)
    change = np.abs(np.subtract(*(svm.decisions(svm.likeness(probes)) for svm in (grown, after))))
    assert change[:, 0, 1].max() > 0.01
    assert change[:, 1:, 1:].max() < 1e-5


def test_a_sample_far_on_the_wrong_side_is_passed_over_unless_the_user_insists(grown):
    stray, label = np.array([[1.3, -0.1]], np.float32), np.array([0])
    assert answers(grown.updated(stray, label, SLACK), stray) == [1]
    assert answers(grown.taught(stray, label, 1e-4), stray) == [0]


def test_the_threshold_shrinks_as_samples_arrive(grown):
    later = grown.updated(*clusters(150, 9), SLACK)
    assert Svm.empty(2).threshold > grown.threshold > later.threshold


def test_classes_come_and_go_without_changing_the_other_pairs(grown):
    probes, _ = clusters(50, 99)
    new = np.array([[-1.5, -1.5]], np.float32)
    wider = grown.taught(new, np.array([4]), SLACK)
    assert answers(wider, new) == [4]
    rest = wider.without_class(0)
    assert answers(rest, new) == [3]
    before = grown.decisions(grown.likeness(probes))[:, 1:, 1:]
    assert rest.decisions(rest.likeness(probes))[:, :3, :3] == pytest.approx(before, abs=1e-5)
