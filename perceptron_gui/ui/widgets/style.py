"""Dresses Qt's own widgets in the theme."""

from PySide6.QtGui import QPalette
from PySide6.QtWidgets import QApplication, QWidget

from perceptron_gui.base.resources import resource
from perceptron_gui.ui.widgets.theme import BODY, SMALL, colour, font, look, px, text_px

_ROLES = {
    QPalette.ColorRole.Window: "window",
    QPalette.ColorRole.WindowText: "ink",
    QPalette.ColorRole.Base: "paper",
    QPalette.ColorRole.AlternateBase: "window",
    QPalette.ColorRole.Text: "ink",
    QPalette.ColorRole.Button: "paper",
    QPalette.ColorRole.ButtonText: "ink",
    QPalette.ColorRole.Highlight: "accent",
    QPalette.ColorRole.HighlightedText: "on_accent",
    QPalette.ColorRole.Accent: "accent",
    QPalette.ColorRole.Link: "accent",
    QPalette.ColorRole.PlaceholderText: "muted",
    QPalette.ColorRole.ToolTipBase: "paper",
    QPalette.ColorRole.ToolTipText: "ink",
}


def apply_style(window: QWidget) -> None:
    palette = QPalette(colour("window"))
    for role, name in _ROLES.items():
        palette.setColor(role, colour(name))
    if QApplication.style().name() != "fusion":
        QApplication.setStyle("fusion")
    if (sheet := _sheet()) != window.styleSheet():
        QApplication.setPalette(palette)
        QApplication.setFont(font())
        window.setStyleSheet(sheet)


def _sheet() -> str:
    p, round_ = look.palette, f"border-radius: {px(6)}px"
    icons = resource("icons").as_posix()
    return f"""
    QMenuBar, QMenu, QToolTip {{ font-family: Inter; }}
    QMenuBar {{ background: {p.window}; border-bottom: 1px solid {p.rule}; font-size: {text_px(BODY)}px; }}
    QMenuBar::item {{ padding: {px(5)}px {px(10)}px; }}
    QMenuBar::item:selected, QMenu::item:selected {{ background: {p.accent_wash}; color: {p.ink}; }}
    QMenu {{ background: {p.paper}; border: 1px solid {p.rule}; padding: {px(4)}px; font-size: {text_px(BODY)}px; }}
    QMenu::item {{ padding: {px(5)}px {px(20)}px {px(5)}px {px(10)}px; }}
    QMenu::item:disabled {{ color: {p.muted}; }}
    QMenu::separator {{ height: 1px; background: {p.rule}; margin: {px(4)}px; }}
    QToolTip {{ background: {p.paper}; color: {p.ink}; border: 1px solid {p.rule}; padding: {px(4)}px; }}
    QSplitter::handle {{ background: {p.rule}; }}
    QSplitter#pair::handle {{ background: {p.paper}; }}
    QSplitter::handle:hover, QSplitter#pair::handle:hover {{ background: {p.accent_wash}; }}
    QScrollArea, QAbstractScrollArea#plain {{ border: none; }}

    QLabel[tone="muted"] {{ color: {p.muted}; }}
    QLabel[tone="warning"] {{ color: {p.warning}; }}
    QLabel[tone="accent"] {{ color: {p.accent}; }}
    QLabel[tone="good"] {{ color: {p.good}; }}

    QPushButton {{ background: {p.paper}; border: 1px solid {p.rule}; {round_}; padding: {px(5)}px {px(10)}px; }}
    QPushButton:hover, QPushButton:checked {{ background: {p.accent_wash}; }}
    QPushButton:checked, QPushButton:pressed {{ border-color: {p.accent}; }}
    QPushButton:disabled {{ color: {p.muted}; background: transparent; }}
    QPushButton[tone="good"] {{ background: {p.good_wash}; border-color: {p.good}; }}
    QPushButton[tone="warning"] {{ background: {p.warning_wash}; border-color: {p.warning}; }}
    QPushButton[tone="accent"] {{ background: {p.paper}; border-color: {p.accent}; }}
    QPushButton::menu-indicator {{ width: 0; }}
    QPushButton[kind="bright"], QPushButton[kind="loud"]:enabled {{
        background: {p.accent}; border-color: {p.accent}; color: {p.on_accent}; }}
    QPushButton[kind="loud"] {{ padding: {px(6)}px {px(16)}px; }}
    QPushButton[kind="quiet"], QPushButton[kind="fold"], QPushButton[kind="link"], QPushButton[kind="tab"] {{
        background: transparent; border-color: transparent; padding: {px(4)}px {px(7)}px; }}
    QPushButton[kind="quiet"]:hover, QPushButton[kind="quiet"]:checked {{ background: {p.accent_wash}; }}
    QPushButton[kind="fold"] {{ text-align: left; padding-left: 0; padding-right: 0; }}
    QPushButton[kind="link"] {{ color: {p.accent}; text-align: left; padding: {px(2)}px 0; }}
    QPushButton[kind="fold"]:hover {{ color: {p.accent}; }}
    QPushButton[kind="tab"] {{
        color: {p.muted}; border-radius: 0; border-bottom: {px(2)}px solid transparent; padding: {px(4)}px; }}
    QPushButton[kind="tab"]:checked {{ color: {p.accent}; border-bottom-color: {p.accent}; }}
    QPushButton[kind]:focus, QPushButton[kind="loud"]:focus, QPushButton:focus {{ border: 1px solid {p.ink}; }}

    QLineEdit, QComboBox, QPlainTextEdit, QListWidget {{
        background: {p.paper}; border: 1px solid {p.rule}; {round_}; padding: {px(4)}px {px(6)}px; }}
    QLineEdit:focus, QComboBox:focus, QPlainTextEdit:focus {{ border-color: {p.accent}; }}
    QLineEdit:disabled, QComboBox:disabled, QPlainTextEdit:disabled {{ background: transparent; color: {p.muted}; }}
    QLineEdit[tone="warning"] {{ border-color: {p.warning}; background: {p.warning_wash}; }}
    QLineEdit[tone="good"] {{ border-color: {p.good}; background: {p.good_wash}; }}
    QComboBox {{ combobox-popup: 0; padding-right: 0; }}
    QComboBox::drop-down {{ border: none; width: {px(20)}px; }}
    QComboBox::down-arrow {{ image: url("{icons}/chevron.svg"); width: {px(12)}px; height: {px(12)}px; }}
    QComboBox QAbstractItemView {{ background: {p.paper}; border: 1px solid {p.rule}; outline: 0;
        selection-background-color: {p.accent_wash}; selection-color: {p.ink}; }}
    QComboBox QAbstractItemView::item {{ padding: {px(2)}px {px(6)}px; }}
    QComboBox QAbstractItemView::item:selected {{ background: {p.accent_wash}; color: {p.ink}; }}
    QComboBox QAbstractItemView::item:disabled {{ color: {p.muted}; background: {p.window}; }}

    QCheckBox {{ spacing: {px(6)}px; }}
    QCheckBox:focus {{ color: {p.accent}; }}
    QCheckBox::indicator {{ width: {px(14)}px; height: {px(14)}px; border: 1px solid {p.muted};
        border-radius: {px(3)}px; background: {p.paper}; }}
    QCheckBox::indicator:checked {{ image: url("{icons}/tick.svg"); }}

    QSlider {{ min-height: {px(20)}px; }}
    QSlider::groove {{ height: {px(4)}px; background: {p.rule}; border-radius: {px(2)}px; }}
    QSlider::handle {{ background: {p.accent}; width: {2 * px(7)}px; margin: -{px(5)}px 0;
        border-radius: {px(7) - 1}px; }}
    QSlider::handle:focus {{ background: {p.ink}; }}
    QProgressBar {{ background: {p.rule}; border: none; max-height: {px(6)}px; }}
    QProgressBar::chunk {{ background: {p.accent}; }}

    QScrollBar {{ background: transparent; }}
    QScrollBar:vertical {{ width: {px(10)}px; }}
    QScrollBar:horizontal {{ height: {px(10)}px; }}
    QScrollBar::handle {{ background: {p.rule}; border-radius: {px(3)}px; margin: {px(2)}px; }}
    QScrollBar::handle:vertical {{ min-height: {px(24)}px; }}
    QScrollBar::handle:horizontal {{ min-width: {px(24)}px; }}
    QScrollBar::handle:hover {{ background: {p.muted}; }}
    QScrollBar::add-line, QScrollBar::sub-line {{ width: 0; height: 0; }}
    QScrollBar::add-page, QScrollBar::sub-page {{ background: transparent; }}

    QTableView {{ border: none; gridline-color: {p.rule};
        selection-background-color: {p.accent_wash}; selection-color: {p.ink}; }}
    QHeaderView::section, QTableCornerButton::section {{ background: {p.window}; color: {p.muted}; border: none;
        border-bottom: 1px solid {p.rule}; padding: {px(3)}px {px(5)}px; font-size: {text_px(SMALL)}px; }}
    """
