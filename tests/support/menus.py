"""Works menus by their labels, with the presses that a player would make."""

from coney.client.input.events import Nav


def point_at(menus, label, press=None):
    page = menus.pages[-1]
    for _ in page.items:
        if page.items[page.cursor].label == label:
            return
        (press or menus.handle)(Nav.DOWN)
    raise AssertionError(f"{page.title} has no {label!r} among {[item.label for item in page.items]}")


def choose(menus, *labels, press=None):
    for label in labels:
        point_at(menus, label, press)
        (press or menus.handle)(Nav.ACCEPT)
