"""The network at full size, with the chosen weight to slide or type."""

from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.learning.scaling import in_raw_units
from perceptron_gui.notation.numerals import about, as_typed, numeral
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.teaching.glossary import Word
from perceptron_gui.ui.views.follower import follow, now_and_then
from perceptron_gui.ui.views.plots.network_diagram import NetworkDiagram
from perceptron_gui.ui.views.weight_slider import WeightSlider, changing_weight
from perceptron_gui.ui.widgets.controls import NumberField, holding, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.text import Text, as_tooltip
from perceptron_gui.ui.widgets.theme import LARGE, look, px

MOST_CONVERTED = 500  # weights. For more, the exact conversion would hold up each frame


class NetworkFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.diagram = NetworkDiagram(session)
        self.symbol, self.slider = Text(LARGE, lines=2), WeightSlider(session, is_labelled=False)
        self.symbol.setFixedWidth(px(58))
        self.value = NumberField(
            _("Value of the weight"), lambda text: session.attempt(lambda: self._set(text))
        )
        self.value.setFixedWidth(px(84))
        controls = row(self.symbol, self.slider, self.value)
        controls.setStretch(1, 1)
        self.controls = holding(controls)
        super().__init__(_("Network"), self.controls, self.diagram)
        self.controls.setVisible(not look.is_projected)
        follow(session, self, self._show, now_and_then(), when=lambda frame: frame.model.has_layers)

    def _set(self, text: str) -> None:
        value, frame = parse_number(text), self._session.frame
        self._session.edit(changing_weight(frame.experiment, frame.parameters[0], lambda old: value))

    def _show(self, frame: Frame) -> None:
        index = frame.parameters[0]
        self.symbol.set(frame.notation.weights[index])
        self.slider.show_frame(frame, index)
        if not self.value.isModified():
            self.value.show_text(as_typed(numeral(frame.weights[index]).value))
        tip = ""
        if frame.experiment.is_scaled and not frame.is_fast and len(frame.weights) <= MOST_CONVERTED:
            raw = about(in_raw_units(frame.experiment, frame.weights)[index])
            tip = as_tooltip(_("In the data's own units: {weights}").format(weights=raw))
        self.value.setToolTip(tip)
        keys = [
            Key("line", 1, _("positive")),
            Key("dashed", 0, _("negative")),
            Key("dot", "muted", _("bias"), Word.BIAS),
        ]
        if any(map(self.diagram.picture.layout.is_dense, range(len(frame.experiment.layer_sizes) - 1))):
            keys[1:] = [Key("line", 0, _("negative")), Key("area", "muted", _("all other wires"))]
        self.legend.set([] if look.is_projected else keys)
