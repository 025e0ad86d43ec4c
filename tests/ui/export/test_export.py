"""A saved picture holds what its name says."""

from perceptron_gui.ui.export.picture import image_of
from perceptron_gui.ui.widgets.theme import colour


def tint_at_the_right(image):
    return image.pixelColor(image.width() * 19 // 20, image.height() * 3 // 4)


def test_points_and_line_are_exported_without_the_second_picture(lab):
    lab.pick("roots")
    pictures = lab.workspace.stage.pictures
    lab.session.view(stage="plot")
    lab.settle()
    alone = image_of(pictures.figure)
    lab.session.view(stage="parabola")
    lab.settle()
    second, width = pictures.view("parabola"), lab.plot.width()
    for name, picture in (("first", pictures.figure), ("second", second)):
        lab.window.exporter.picture(picture, lab.folder / f"{name}.svg")
        lab.settle()
        assert ("two roots" in (lab.folder / f"{name}.svg").read_text(encoding="utf-8")) == (name == "second")
    assert tint_at_the_right(image_of(pictures.figure)) == tint_at_the_right(alone) != colour("paper")
    lab.settle()
    assert (second.isVisible(), lab.plot.width()) == (True, width)
