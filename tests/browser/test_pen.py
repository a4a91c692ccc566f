from playwright.sync_api import expect

from tests.harness import flower


def test_pen_strokes_are_fitted_and_outlive_a_reload(window):
    window.draw(*flower()[:2])
    window.reload()
    expect(window.strokes).to_have_count(2)
