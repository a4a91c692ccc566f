"""The comparison of Sun, Liang and Zhang: 20,000 generated samples arrive in steps of 1,000.

    python -m benchmarks.recognition.incremental

The time is that of the last step. Full retraining owes nothing to earlier steps, so it skips them.
"""

import time

import numpy as np
from sklearn.svm import SVC

from benchmarks.recognition import data, rivals
from sketchkin.recognition.shapes import GENERATED_SLACK
from sketchkin.recognition.training.model import STEP, untrained
from sketchkin.recognition.training.samples import generate

SAMPLES = 20_000
TESTS = 10_000


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def compare(training, tests):
    shapes = untrained(training)
    features, labels, queries = (
        shapes.project(training.raw),
        training.labels,
        shapes.project(tests.raw),
    )
    steps = np.arange(SAMPLES).reshape(-1, STEP)

    def report(name, structure, answers, seconds, kept):
        right = 100 * np.mean(answers == tests.labels)
        data.row(name, structure, f"{right:.2f}", f"{seconds:.3f}", f"{kept:,}")

    data.heading("algorithm", "one against", "% right", "last update, s", "samples kept")
    svm, thresholds = shapes.svm, []
    for rows in steps:
        thresholds.append(svm.threshold)
        svm, seconds = timed(svm.updated, features[rows], labels[rows], GENERATED_SLACK)
    answers = svm.margins(svm.likeness(queries)).argmax(axis=1)
    report("Sketchkin", "one", answers, seconds, len(svm.labels))

    libsvm, seconds = timed(SVC(C=0.5 / GENERATED_SLACK, gamma=1).fit, features, labels)
    report("full retraining by libsvm", "one", libsvm.predict(queries), seconds, SAMPLES)

    rules = {"Sketchkin": rivals.sun, "Syed": rivals.syed, "Xiao": rivals.xiao}
    for structure in ("one", "all"):
        for name, rule in (rules | {"full retraining": rivals.full}).items():
            if (rule, structure) != (rivals.sun, "one"):
                classifier = rivals.Classifier(rule, structure == "one", features, labels)
                arrivals = [steps.ravel()] if rule is rivals.full else steps
                for rows, threshold in zip(arrivals, thresholds, strict=False):
                    _, seconds = timed(classifier.update, rows, threshold)
                report(name, structure, classifier.predict(queries), seconds, classifier.kept())


if __name__ == "__main__":
    compare(generate(SAMPLES, seed=1), generate(TESTS, seed=2))
