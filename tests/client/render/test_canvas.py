import numpy as np
import pytest

from coney.client.render.text import Face
from tests.support.pictures import configure, pixels

WHITE = (1, 1, 1, 1)


@pytest.fixture
def canvas(studio):
    configure(studio, Size="960x720")
    studio.renderer.clear()
    return studio.renderer.canvas


def inked(studio):
    return pixels(studio.renderer.screenshot())[..., 0]


def test_shapes_cover_their_area(studio, canvas):
    canvas.rect(10, 10, 100, 50, WHITE)
    canvas.circle(300, 300, 40, WHITE)
    canvas.triangle((500, 100), (600, 100), (500, 200), WHITE)
    canvas.arc(700, 500, 50, 0, np.pi, WHITE, 10)
    area = 5000 + np.pi * 1600 + 5000 + np.pi * (2500 - 1600) / 2
    assert inked(studio).sum() / 255 == pytest.approx(area, rel=0.005)


def test_text_is_as_wide_as_it_measures(studio, canvas):
    width = canvas.text("Hello, HUD", 400, 100, 40, align=1)
    columns = np.nonzero(inked(studio))[1]
    assert width == canvas.measure("Hello, HUD", 40)
    assert (columns.min(), columns.max()) == pytest.approx((400 - width, 400), abs=5)


@pytest.mark.parametrize("letters", ["éñ", "Жя", "漢字", "אב", "😀😎"])
@pytest.mark.parametrize("face", [Face.BODY, Face.TITLE])
def test_letters_of_any_script_differ_from_each_other(studio, canvas, letters, face):
    for column, letter in enumerate(letters):
        canvas.text(letter, 20 + 100 * column, 10, 40, face=face)
    first, second = np.hsplit(inked(studio)[:80, :200], 2)
    assert first.any() and second.any() and not np.array_equal(first, second)


def test_wrapping_loses_nothing_and_fits(canvas):
    text = "a few short words and onewordthatisfartoolongforanylineofthiswidth"
    lines = canvas.wrap(text, 20, 150)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(canvas.measure(line, 20) for line in [*lines, canvas.elide(text, 20, 150)]) <= 150


def test_the_hud_scales_and_keeps_to_the_edges_of_any_shape(studio, canvas):
    configure(studio, Size="840x360", HudScale=1.5)
    studio.renderer.clear()
    canvas.rect(canvas.width - 40, canvas.height - 40, 40, 40, WHITE)
    rows, columns = np.nonzero(inked(studio))
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (330, 359, 810, 839)


def test_a_film_is_the_right_way_up_and_keeps_its_shape(studio):
    configure(studio, Size="280x120")
    film = np.zeros((6, 10, 3), np.uint8)
    film[:3, :5, 0] = 255
    studio.renderer.draw_film(film)
    rows, columns = np.nonzero(inked(studio) > 127)
    assert (rows.min(), rows.max(), columns.min(), columns.max()) == (0, 59, 60, 139)


def test_a_repeated_drawing_is_made_once_and_survives_a_new_atlas_and_size(studio, canvas):
    made = []

    def draw(x):
        made.append(x)
        canvas.text("Again", x, 100, 40)

    def frame(*calls):
        studio.renderer.clear()
        for call in calls:
            call()
        return inked(studio)

    def repeat():
        canvas.repeat(draw, (50,))

    first = frame(repeat)
    assert first.any() and (frame(repeat) == first).all() and made == [50]
    frame(*(lambda number=number: canvas.text(f"{number} fills the atlas", 0, 0, 200) for number in range(30)))
    assert (frame(repeat) == first).all()
    configure(studio, Size="480x360")
    assert (frame(repeat) == frame(lambda: draw(50))).all()
