"""Working the Pattern panel."""

SETTLED = "#pattern-panel[data-busy=false] #pattern-status[aria-busy=false]"
FRAME = "new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))"


def settled(window):
    """Wait until the pattern is up to date, saved and painted."""
    window.saved()
    window.until(SETTLED)
    window.page.evaluate(FRAME)


def enter(window, label, value):
    field = window.page.locator("#pattern-panel").get_by_label(label, exact=True)
    field.fill(str(value))
    field.blur()


def choose_area(window, area):
    window.page.get_by_role("group", name="What to make").get_by_text(area).click()
