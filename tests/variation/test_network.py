"""The sampling rule, the Transformer, and the two recipes that share them."""

import numpy as np
import pytest
import torch

from sketchkin.errors import InputError
from sketchkin.variation import training
from sketchkin.variation.example import Settings, Slot
from sketchkin.variation.learned import Learned, config
from sketchkin.variation.model import Model
from sketchkin.variation.paper import PaperModel
from sketchkin.variation.patches import CUES
from sketchkin.variation.rule import choose
from sketchkin.variation.sampling import draw_luck
from sketchkin.variation.trials import suitability
from tests.variation.drawings import drawn, face, leaf, learned, same


@pytest.mark.parametrize(("epsilon", "share"), [(0, 0), (0.09, 0), (0.11, 0.25), (1, 0.25)])
def test_the_runner_up_is_taken_by_chance_and_only_within_epsilon(epsilon, share):
    dice = (np.arange(100) + 0.5) / 100
    chosen = choose(np.tile([0.35, 0.45, 0.2], (100, 1)), dice, epsilon, 0.25)
    assert np.bincount(chosen, minlength=3).tolist() == [100 * share, 100 * (1 - share), 0]


def test_the_network_answers_as_it_does_in_training_also_a_word_at_a_time():
    network, memory, luck = training.untrained(config(24)), [], np.random.default_rng(0)
    for weight in network.weights.values():
        weight += luck.normal(0, 0.2, weight.shape)
    words, cues = np.arange(24).reshape(3, 8), luck.random((3, 8, CUES), np.float32)
    trained = training.on_torch(network)(torch.tensor(words), torch.tensor(cues)).detach().numpy()
    stepwise = [network(words[:, [k]], cues[:, [k]], memory) for k in range(8)]
    torch.testing.assert_close(network(words, cues), trained)
    torch.testing.assert_close(np.concatenate(stepwise, 1), trained)


def test_the_network_learns_which_changes_suit_a_part():
    def preference(model):
        (figure,) = model.figures
        luck = draw_luck(figure.script, [Slot(0, i) for i in range(200)], 0)
        rates = (model.choose(figure, luck, Settings()) != 0).mean(axis=0)
        legal = figure.script.legal.any(axis=-1) & (figure.script.ties == 0)
        return np.corrcoef(rates[legal], suitability(figure).mean(axis=-1)[legal])[0, 1]

    example, knowledge = learned(leaf)
    blank = Learned.from_bytes(knowledge)
    blank.weights.update(training.untrained(config(len(blank.places))).weights)
    assert preference(Model(example, knowledge)) > 0.7
    assert preference(Model(example, blank.to_bytes())) < 0.3


def test_the_papers_recipe_learns_and_samples_in_its_three_modes():
    model = PaperModel((drawn([0, 30 - 40j, 60]), drawn([10j, 60 + 10j])), patches=12)
    rates = model.rates(240)
    assert 0 < np.argmax(rates) < len(rates) / 2
    assert model.learn(rates, lambda _: None) < np.log(model.network.config.words) / 4

    def images(epsilon, chance):
        return list(model.vary(epsilon, chance, [Slot(0, i) for i in range(12)]))

    best = images(0, 0)
    assert [len(image) for image in best].count(2) >= 9
    assert all(map(same, best, images(0, 0.25), strict=True))
    assert not all(map(same, best, images(1, 0.25), strict=True))


def test_a_batch_taken_in_pieces_trains_as_a_whole_one_does(monkeypatch):
    def loss():
        model = PaperModel(face()[3:], patches=12)
        return model.learn([0.001] * 3, lambda _: None)

    whole = loss()
    monkeypatch.setattr(training, "MOST_LOGITS", 2_000)
    assert loss() == pytest.approx(whole, rel=1e-3)


def test_the_papers_recipe_refuses_what_would_take_days():
    with pytest.raises(InputError, match="takes up to 200"):
        PaperModel(tuple(drawn([1j * k, 50 + 1j * k]) for k in range(101)))
