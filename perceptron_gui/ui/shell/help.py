"""The sheet of keys, and the credits."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QFontDatabase, QKeySequence
from PySide6.QtWidgets import QDialog, QGridLayout, QLayout, QWidget

from perceptron_gui import __version__
from perceptron_gui.base.language import _
from perceptron_gui.files.catalogue import catalogue
from perceptron_gui.learning.model import Model
from perceptron_gui.ui.widgets.controls import STRETCH, button, column, holding, label, row, scrolling
from perceptron_gui.ui.widgets.theme import BODY, HEADLINE, px, text_px


def _show(window: QWidget, title: str, content: QLayout, width: int) -> None:
    dialog = QDialog(window)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    page = holding(content)
    area = scrolling(page, sideways=True)
    area.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    area.setAccessibleName(title)
    dialog.setLayout(column(area, row(STRETCH, button(_("Close"), dialog.accept)), margin=14))
    size = QSize(
        max(px(width), page.minimumSizeHint().width() + px(50)),
        max(page.heightForWidth(px(width - 40)), page.minimumSizeHint().height()) + px(80),
    )
    dialog.resize(size.boundedTo(window.screen().availableSize() * 0.92))
    dialog.show()


def show_keys(window: QWidget, keyed: Sequence[QAction]) -> None:
    grid, half = QGridLayout(), (len(keyed) + 1) // 2
    grid.setHorizontalSpacing(px(16))
    for at, action in enumerate(keyed):
        keys = ",  ".join(
            each.toString(QKeySequence.SequenceFormat.NativeText) for each in action.shortcuts()
        )
        side, line = divmod(at, half)
        grid.addWidget(label(keys, bold=True, wrap=False), line, 2 * side)
        grid.addWidget(label(action.iconText(), wrap=False), line, 2 * side + 1)
    mouse = _(
        "In the plot: drag a point or the line, click a spot to see its answer, right-click a point "
        "to flip its class. Drag the background to move the view, and scroll to zoom. Tab reaches "
        "the plot too, and then the arrow keys select its points."
    )
    clicker = _(
        "In projector mode, the arrow keys do what Page Down and Page Up do, and B or “.” blanks the screen."
    )
    _show(
        window, _("Keys"), column(grid, label(clicker, "muted"), label(mouse, "muted"), STRETCH, gap=14), 760
    )


def rule_source(model: Model | type[Model]) -> str:
    """The very file that trains it. The bundle holds those files where the compiled code would lie."""
    return Path(model.rule_module.__file__ or "").with_suffix(".py").read_text(encoding="utf-8")


def show_rule(window: QWidget, model: Model) -> None:
    code, fixed = (
        label(rule_source(model), wrap=False),
        QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont),
    )
    fixed.setPixelSize(text_px(BODY))
    code.setFont(fixed)
    code.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    _show(window, _(model.title), column(code, STRETCH), 760)


def show_about(window: QWidget) -> None:
    credits = (
        label(f"{_(entry.name)}: {_(entry.credit)}", "muted")
        for entry in catalogue().values()
        if entry.credit
    )
    parts = (
        label(f"Perceptron Lab {__version__}", size=HEADLINE, bold=True),
        label(_("Step through a perceptron, and check every number by hand. It never uses the internet.")),
        label(_("The translations are model-made, and not yet checked by native speakers."), "muted"),
    )
    _show(window, _("About Perceptron Lab"), column(*parts, *credits, STRETCH, gap=10), 480)
