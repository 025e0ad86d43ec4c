"""The network at full size, with one weight to read, edit and follow through the chain rule."""

from perceptron_gui.base.language import _
from perceptron_gui.base.parsing import parse_number
from perceptron_gui.learning.scaling import in_raw_units
from perceptron_gui.notation.numerals import about, as_typed, numeral
from perceptron_gui.session.edits import moving_line
from perceptron_gui.session.frame import Frame
from perceptron_gui.session.session import Session
from perceptron_gui.ui.views.follower import follow
from perceptron_gui.ui.views.plots.network_diagram import MOST_WIRES, NetworkDiagram
from perceptron_gui.ui.views.plots.surface import WeightChoice
from perceptron_gui.ui.widgets.controls import NumberField, holding, label, row
from perceptron_gui.ui.widgets.figure import Figure
from perceptron_gui.ui.widgets.legend import Key
from perceptron_gui.ui.widgets.readout import Readout
from perceptron_gui.ui.widgets.theme import look


class NetworkFigure(Figure):
    def __init__(self, session: Session) -> None:
        self._session = session
        self.diagram = NetworkDiagram(session)
        self.value = NumberField(
            _("Value of the weight"), lambda text: session.attempt(lambda: self._set(text))
        )
        self.controls = holding(row(WeightChoice(session, _("Weight")), label("=", wrap=False), self.value))
        self.chain = Readout()
        super().__init__(_("Network"), self.controls, self.diagram, self.chain)
        self.controls.setVisible(not look.is_projected)
        follow(session, self, self._show, when=lambda frame: frame.model.has_layers)

    def _set(self, text: str) -> None:
        weights = list(self._session.frame.weights)
        weights[self._session.frame.parameters[0]] = parse_number(text)
        self._session.edit(moving_line(tuple(weights)))

    def _show(self, frame: Frame) -> None:
        index = frame.parameters[0]
        if not self.value.isModified():
            self.value.show_text(as_typed(numeral(frame.weights[index], 6).value))
        chain = next(phase for phase in frame.explanation.phases if phase.key == "chain")
        # The diagram has the weights after the update, and the chain those before it. The last line joins them.
        worked = [*chain.lines, *frame.explanation.phases[-1].lines[:1]]
        shown = len(worked) if frame.revealed is None else len(chain.lines) * frame.has_revealed("chain")
        lines = [chain.formula, *worked[:shown], *[""] * (len(worked) - shown)]
        if frame.experiment.is_scaled:
            raw = in_raw_units(frame.experiment, frame.weights)[index]
            lines.append(_("In the data's own units: {weights}").format(weights=about(raw)))
        self.chain.set(lines)
        keys = [
            Key("line", 1, _("positive")),
            Key("dashed", 0, _("negative")),
            Key("none", "", _("bar under a neuron: its bias")),
        ]
        if len(frame.weights) > MOST_WIRES:
            keys.append(
                Key("none", "", _("the {count} strongest weights are drawn").format(count=MOST_WIRES))
            )
        self.legend.set(keys[:2] if look.is_projected else keys)
