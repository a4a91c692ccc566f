"""Ideal forms made of curves."""

import numpy as np

from sketchkin.geometry import polyline
from sketchkin.geometry.affine import Affine
from sketchkin.geometry.bezier import Floats, Points, xy
from sketchkin.geometry.path import Path
from sketchkin.recognition.forms.form import Form, levelled, main_axis, misfit, regressed
from sketchkin.recognition.forms.straight import NEAR_EVEN, swings
from sketchkin.recognition.sketch import Sketch

NEAR_CIRCLE = 0.82  # the ratio of the axes of an ellipse that is meant to be a circle
KAPPA = 4 / 3 * np.tan(np.pi / 8)  # the handle of a quarter circle
SINE_HANDLE = 0.3642  # the level handle, in half periods, with which a cubic follows a sine
TRACED_STEPS = 6  # for each cubic
HEART_ROUNDS = 4
FEWEST_TURNS = 1.2  # ink that turns less is a circle or an arc
LEAST_SPIRAL = 2.0  # turns

_QUARTERS = np.array([1, 1j, -1, -1j])
CIRCLE = Path(_QUARTERS, -1j * KAPPA * _QUARTERS, 1j * KAPPA * _QUARTERS, closed=True)
# From the notch, over the right lobe, to the point and back.
HEART = Path(
    np.array([-0.24j, 0.25 - 0.46j, 0.5 - 0.18j, 0.5j, -0.5 - 0.18j, -0.25 - 0.46j]),
    np.array([-0.04 - 0.12j, -0.12, -0.17j, 0.16 - 0.2j, 0.28j, -0.15]),
    np.array([0.04 - 0.12j, 0.15, 0.28j, -0.16 - 0.2j, -0.17j, 0.12]),
    closed=True,
)


def arc(sketch: Sketch) -> Form:
    chain = sketch.chain
    design = np.column_stack([2 * xy(chain), np.ones(len(chain))])
    x, y, _ = np.linalg.lstsq(design, np.abs(chain) ** 2)[0]
    centre = complex(x, y)
    bearings = np.unwrap(np.angle(chain - centre))
    radius = np.abs(chain - centre).mean()
    return _form("arc", coil(centre, bearings[0], bearings[-1], np.array([0, radius])))


def ellipse(sketch: Sketch) -> Form:
    centre, axis = sketch.hull.mean(), main_axis(sketch.points)
    x, y = xy((sketch.points - centre) / axis).T
    a, b, c, d, e = np.linalg.lstsq(np.stack([x * x, x * y, y * y, x, y], 1), np.ones(len(x)))[0]
    conic = np.array([[a, b / 2], [b / 2, c]])
    curvatures, axes = np.linalg.eigh(conic)
    radii = np.array([np.ptp(x), np.ptp(y)]) / 2
    if curvatures[0] > 1:  # else the best conic is open, or far larger than the ink
        shift = np.linalg.solve(conic, [-d / 2, -e / 2])
        radii = np.sqrt((1 + shift @ conic @ shift) / curvatures)
        centre, axis = centre + axis * complex(*shift), axis * complex(*axes[:, 0])
    traced = placed(CIRCLE, centre, axis * radii[0], 1j * axis * radii[1])
    if radii.min() > NEAR_CIRCLE * radii.max():
        return _form("circle", placed(CIRCLE, centre, radii.mean(), 1j * radii.mean()), traced)
    axis = levelled(axis)
    return _form("ellipse", placed(CIRCLE, centre, axis * radii[0], 1j * axis * radii[1]), traced)


def heart(sketch: Sketch) -> Form:
    points, model = sketch.points, polyline.resample(_traced(HEART), 49)
    centre, model_centre = points.mean(), model.mean()
    scale = np.abs(points - centre).mean() / np.abs(model - model_centre).mean()
    turns = np.exp(2j * np.pi * np.arange(16) / 16)
    guesses = centre + scale * turns[:, None] * (model - model_centre)
    gaps = np.abs(guesses[:, :, None] - points[::3]) ** 2
    errors = gaps.min(axis=1).mean(axis=1) + gaps.min(axis=2).mean(axis=1)
    fits = [_warped(model, guesses[i], points) for i in np.argsort(errors)[:3]]
    traced, (centre, across, down) = min(fits, key=lambda fit: misfit(sketch, [fit[0]]))
    axis = levelled(across + down / 1j)
    return Form(
        "heart", (placed(HEART, centre, axis * abs(across), 1j * axis * abs(down)),), [traced]
    )


def spiral(sketch: Sketch) -> Form:
    chain = sketch.chain
    if abs(chain[0] - chain.mean()) > abs(chain[-1] - chain.mean()):
        chain = chain[::-1]
    # The pen's heading leads its bearing from the centre by about a quarter turn.
    headings = np.unwrap(np.angle(np.gradient(chain)))
    sense = np.copysign(1, headings[-1] - headings[0])
    bearings = headings - sense * np.pi / 2
    for _ in range(3):
        spokes, t = (
            np.exp(1j * bearings),
            np.abs(bearings - bearings[0]) / (np.ptp(bearings) + 1e-9),
        )
        columns = spokes, spokes * t, spokes * t * t, spokes.conj() * t, t + 0j
        centre, *factors = regressed(chain, *columns)
        traced = centre + np.stack(columns, axis=1) @ factors
        bearings = bearings + np.angle((chain - centre - factors[4] * t) * spokes.conj())
    centre += factors[4] * t.mean()
    growth = np.polyfit(bearings, np.abs(chain - centre), 1)
    if abs(bearings[-1] - bearings[0]) < 2 * np.pi * FEWEST_TURNS:
        # Too short to be one, so it gets the turns that it lacks, and its misfit shows that.
        reach = np.abs(sketch.points - sketch.points.mean()).mean()
        start = bearings[-1] - sense * 2 * np.pi * LEAST_SPIRAL
        growth = np.polyfit([start, bearings[-1]], [0.2 * reach, 1.1 * reach], 1)
        return _form("spiral", coil(sketch.points.mean(), start, bearings[-1], growth))
    return Form("spiral", (coil(centre, bearings[0], bearings[-1], growth),), [traced[::2]])


def wave(sketch: Sketch) -> Form:
    axis, turns = swings(sketch.chain)
    centre = sketch.chain.mean()
    crests = (sketch.chain[turns] - centre) / axis
    ends = crests[[0, -1]].real
    if len(crests) < 4:
        return _form("wave", placed(_through_crests(crests), centre, axis, 1j * axis))
    # The pen may start or stop part of the way between two crests.
    crests[[0, -1]] = crests[[2, -3]] + 2 * (crests[[1, -2]] - crests[[2, -3]]).real
    crests[[0, -1]] += [min(0, ends[0] - crests[0].real), max(0, ends[1] - crests[-1].real)]
    index, side = np.arange(len(crests)), (-1.0) ** np.arange(len(crests))
    pitch, start = np.polyfit(index[1:-1], crests.real[1:-1], 1)
    swing, level = np.polyfit(side, crests.imag, 1)
    even = start + pitch * index + 1j * (level + swing * side)

    def between_ends(crests: Points, axis: complex) -> Path:
        first, last = np.interp(ends, np.maximum.accumulate(crests.real), index)
        return placed(_through_crests(crests).section(first, last), centre, axis, 1j * axis)

    traced = between_ends(crests, axis)
    near = np.abs(even - crests).mean() < NEAR_EVEN * np.abs(np.diff(crests)).mean()
    return _form("wave", between_ends(even, levelled(axis)) if near else traced, traced)


def _form(name: str, path: Path, traced: Path | None = None) -> Form:
    return Form(name, (path,), [_traced(traced or path)])


def _traced(path: Path) -> Points:
    return path.points_at(np.linspace(0, path.span, TRACED_STEPS * max(path.span, 2) + 1))


def placed(path: Path, centre: complex, across: complex, down: complex) -> Path:
    return path.transformed(
        Affine(across.real, across.imag, down.real, down.imag, centre.real, centre.imag)
    )


def coil(centre: complex, start: float, stop: float, growth: Floats) -> Path:
    """The curve between two bearings whose radius is a linear function of the bearing."""
    cubics = int(abs(stop - start) / (np.pi / 2)) + 1
    bearings = np.linspace(start, stop, cubics + 1)
    radii, spokes = np.polyval(growth, bearings).clip(0), np.exp(1j * bearings)
    handles = 4 / 3 * np.tan((stop - start) / cubics / 4) * (growth[0] + 1j * radii) * spokes
    return Path.from_cubics(Path(centre + radii * spokes, -handles, handles).cubics)


def _through_crests(crests: Points) -> Path:
    handles = SINE_HANDLE * np.diff(crests.real) + 0j
    return Path(crests, np.append(0, -handles), np.append(handles, 0))


def _warped(model: Points, guess: Points, points: Points) -> tuple[Points, Points]:
    """Stretch and lean the model onto the points. Returns it, and its centre and two axes."""
    x, y = model.real, model.imag
    for _ in range(HEART_ROUNDS):
        gaps = np.abs(guess[:, None] - points[::2])
        rows = np.append(np.arange(len(model)), gaps.argmin(axis=0))
        targets = np.append(points[::2][gaps.argmin(axis=1)], points[::2])
        frame = regressed(targets, x[rows], y[rows])
        guess = frame[0] + frame[1] * x + frame[2] * y
    return guess, frame
