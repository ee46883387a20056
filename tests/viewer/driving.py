"""Using the page as a visitor does."""

from urllib.parse import parse_qsl


def redrawn(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")
    return page


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)
    return page


def text(page, selector):
    """With single spaces for all line breaks and tabs."""
    return " ".join(redrawn(page).inner_text(selector).split())


def frame_of(page):
    return int(text(page, "#clock").split()[-1])


def address(page, holding):
    """The fields of the address, once it has caught up so far as to hold this text."""
    page.wait_for_function("(part) => location.hash.includes(part)", arg=holding)
    return dict(parse_qsl(page.evaluate("location.hash.slice(1)")))


def picture(page):
    return redrawn(page).eval_on_selector("#scene", "(canvas) => canvas.toDataURL()")
