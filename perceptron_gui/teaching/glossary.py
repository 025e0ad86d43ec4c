"""The words that a pupil meets, each explained in one sentence. Tips and the glossary are made from them."""

from enum import Enum

from perceptron_gui.base.language import N_, _
from perceptron_gui.learning.learner import Outcome
from perceptron_gui.notation.formula import Symbol


class Word(Enum):
    def __init__(self, title: str, meaning: str, symbol: str = "") -> None:
        self._title, self._meaning, self.symbol = title, meaning, symbol

    @property
    def title(self) -> str:
        return _(self._title)

    @property
    def meaning(self) -> str:
        return _(self._meaning)

    INPUT = (
        N_("Input"),
        N_("A number that the model is told about a point, such as an animal's tooth size."),
        "x",
    )
    TARGET = (N_("Target"), N_("The right answer for a point, which the model should learn to give."), "t")
    CLASS = (
        N_("Class"),
        N_("One of the kinds that points are sorted into, such as “dangerous” or “harmless”."),
    )
    FEATURE = (
        N_("Feature"),
        N_(
            "A number that is worked out from the inputs, such as x₁², and lets a neuron draw a curved "
            "boundary."
        ),
    )
    TRAINING = (N_("Training points"), N_("The points that the model learns from."))
    TEST = (
        N_("Test points"),
        N_("Points that are kept out of training, to see whether the model also gets new cases right."),
    )
    RESCALE = (
        N_("Rescaling"),
        N_("Shifts and divides each input by round numbers, so that all are of about one size."),
        "u",
    )
    STANDARDISE = (
        N_("Standardising"),
        N_("Shifts and divides each input so that its mean is 0 and its standard deviation is 1."),
    )
    NOISE = (N_("Noise"), N_("How far the points are scattered at random around their pattern."))
    SEED = (
        N_("Seed"),
        N_("The number that random choices start from: the same seed gives the same choices again."),
    )

    PERCEPTRON = (
        N_("Perceptron"),
        N_(
            "A neuron that answers “yes” or “no” from a weighted sum, and changes its weights after each "
            "mistake."
        ),
    )
    WEIGHT = (
        N_("Weight"),
        N_(
            "The number that an input is multiplied by, which says how much it counts and which learning "
            "changes."
        ),
        "w",
    )
    BIAS = (
        N_("Bias"),
        N_(
            "A number that is added to the sum whatever the inputs are, so it shifts the line without "
            "turning it."
        ),
        "w₀",
    )
    THRESHOLD = (
        N_("Threshold"),
        N_(
            "How large the weighted inputs must add up to for the neuron to fire, which is the bias with "
            "the opposite sign."
        ),
        "θ",
    )
    SUM = (
        N_("Sum"),
        N_("Each input times its weight, all added up, together with the bias if there is one."),
        "s, z",
    )
    OUTPUT = (
        N_("Output"),
        N_("The answer that the model gives for a point, with the weights that it has now."),
        "y",
    )
    FIRES = (
        N_("To fire"),
        N_("A neuron fires when it answers “yes”, with the output 1, and otherwise it rests."),
    )
    BOUNDARY = (
        N_("Boundary"),
        N_("The line or curve where the model's answer changes from one class to another."),
    )
    SEPARABLE = (
        N_("Separable"),
        N_("Two classes are separable if one straight line can have each of them on a side of its own."),
    )
    CONVENTION = (
        N_("Convention"),
        N_("Books write the same neuron in slightly different ways, and here you choose the way of yours."),
    )

    ITERATION = (
        N_("Iteration"),
        N_(
            "One step of learning: the model looks at a point, or a batch of points, and may change its "
            "weights."
        ),
    )
    CURRENT = (
        N_("Current point"),
        N_("The point that the model is shown in this iteration, marked with a ring."),
    )
    EPOCH = (N_("Epoch"), N_("One round through all the training points."))
    MISTAKE = (N_("Mistake"), N_("An answer that is not the point's true class."))
    ERROR = (
        N_("Error"),
        N_("How far the output is from the target, with a sign that tells which way to correct it."),
        "t − y",
    )
    UPDATE = (
        N_("Update"),
        N_("A change of the weights, in which the old ones are replaced by what stands right of the arrow."),
        "←",
    )
    RATE = (
        N_("Learning rate"),
        N_("Says how large each update is, and is written with the Greek letter eta."),
        "η",
    )
    CONVERGED = (N_("To converge"), N_("Learning has converged when the weights have come to rest."))
    DIVERGED = (
        N_("To diverge"),
        N_("Learning has diverged when its steps are so large that the loss grows without end."),
    )
    MARGIN = (
        N_("Margin"),
        N_("Room to spare: a point counts as learned only once its sum is this far on the right side."),
        "M",
    )
    POCKET = (
        N_("Pocket"),
        N_("Keeps the weights with the fewest wrong points so far, in case learning makes them worse again."),
        "w*",
    )
    MULTICLASS = (
        N_("Multiclass perceptron"),
        N_("Each class has weights of its own, and the class with the largest sum is the answer."),
    )
    HEBB = (
        N_("Hebb's rule"),
        N_("Adds every point, times its target, to the weights, without ever checking an answer."),
    )
    CONFUSION = (
        N_("Confusion matrix"),
        N_("A table that counts, for each true class, how often the model gave each answer."),
    )
    WEIGHT_SPACE = (
        N_("Weight space"),
        N_("A picture with the weights on its axes, so that each spot in it stands for a whole line."),
    )

    REGRESSION = (
        N_("Regression"),
        N_("Learning to answer with a number, such as a price, and not with a class."),
    )
    RESIDUAL = (N_("Residual"), N_("How far a point lies above or below the model's line or curve."))
    LOSS = (
        N_("Loss"),
        N_("One number for how bad the model's answers are, which learning tries to make small."),
        "E",
    )
    SLOPE = (
        N_("Partial derivative"),
        N_("The slope along one number: how fast another changes when only that one grows."),
        "∂E/∂w",
    )
    GRADIENT = (
        N_("Gradient"),
        N_(
            "The slopes of the loss for all the weights, which point uphill, so each step goes the "
            "opposite way."
        ),
    )
    BATCH = (N_("Batch"), N_("The points that are looked at together for one update."))
    ADALINE = (
        N_("Adaline"),
        N_("A neuron that learns from how far its sum is from the target, even where its answer is right."),
    )
    LOGISTIC = (
        N_("Logistic neuron"),
        N_("A neuron whose output lies between 0 and 1, and says how sure it is."),
    )
    CROSS_ENTROPY = (N_("Cross-entropy"), N_("A loss that is very large where the model is sure and wrong."))
    PENALTY = (
        N_("Penalty"),
        N_(
            "An extra loss for large weights, which keeps the model from following every accident of its "
            "training points."
        ),
        "λ",
    )

    NETWORK = (
        N_("Network"),
        N_("Neurons in layers, where the outputs of one layer are the inputs of the next."),
    )
    HIDDEN = (
        N_("Hidden layer"),
        N_("Neurons between the inputs and the output, which have no targets of their own."),
    )
    ACTIVATION = (
        N_("Activation"),
        N_("What a neuron passes on: its sum, put through a function such as the sigmoid, tanh or ReLU."),
        "a",
    )
    SIGMOID = (
        N_("Sigmoid"),
        N_("A smooth step in the shape of an S, which turns any sum into a number between 0 and 1."),
        "σ",
    )
    FORWARD = (
        N_("Forward"),
        N_("Working out each sum and each output in turn, from the inputs to the answer."),
    )
    BACKWARD = (
        N_("Backpropagation"),
        N_("Passing the error back through the layers, so that each neuron gets its share, called delta."),
        "δ",
    )
    CHAIN = (
        N_("Chain rule"),
        N_(
            "Where one thing changes the next, the slope of the whole chain is the product of the slopes "
            "of its links."
        ),
    )


# Each topic, at its first word.
TOPICS = {
    Word.INPUT: N_("Data"),
    Word.PERCEPTRON: N_("The neuron"),
    Word.ITERATION: N_("Learning"),
    Word.REGRESSION: N_("Gradient descent"),
    Word.NETWORK: N_("Networks"),
}

# By the name of a setting.
OF_SETTINGS = {
    "activation": (Word.ACTIVATION,),
    "batch": (Word.BATCH,),
    "bias_first": (Word.BIAS,),
    "coding": (Word.TARGET,),
    "epochs": (Word.EPOCH,),
    "fixed_offset": (Word.BIAS, Word.THRESHOLD),
    "hidden": (Word.HIDDEN,),
    "keep": (Word.POCKET,),
    "l1": (Word.PENALTY,),
    "l2": (Word.PENALTY,),
    "loss": (Word.LOSS, Word.CROSS_ENTROPY),
    "margin": (Word.MARGIN,),
    "order": (Word.CURRENT,),
    "output": (Word.ACTIVATION,),
    "seed": (Word.SEED,),
    "test_share": (Word.TEST,),
    "threshold": (Word.BIAS, Word.THRESHOLD),
    "tie": (Word.FIRES,),
}

# By the name of a model.
OF_MODELS = {
    "perceptron": Word.PERCEPTRON,
    "multiclass": Word.MULTICLASS,
    "hebb": Word.HEBB,
    "adaline": Word.ADALINE,
    "logistic": Word.LOGISTIC,
    "linear": Word.REGRESSION,
    "network": Word.NETWORK,
}

OF_OUTCOMES = {Outcome.CONVERGED: Word.CONVERGED, Outcome.DIVERGED: Word.DIVERGED}

# By the key of a phase of the arithmetic.
OF_PHASES = {
    "scale": Word.RESCALE,
    "sum": Word.SUM,
    "output": Word.OUTPUT,
    "error": Word.ERROR,
    "update": Word.UPDATE,
    "slopes": Word.SLOPE,
    "forward": Word.FORWARD,
    "backward": Word.BACKWARD,
    "chain": Word.CHAIN,
}

OF_LETTERS = {
    "x": Word.INPUT,
    "u": Word.RESCALE,
    "t": Word.TARGET,
    "w": Word.WEIGHT,
    "θ": Word.THRESHOLD,
    "s": Word.SUM,
    "z": Word.SUM,
    "y": Word.OUTPUT,
    "a": Word.ACTIVATION,
    "←": Word.UPDATE,
    "η": Word.RATE,
    "M": Word.MARGIN,
    "E": Word.LOSS,
    "∂": Word.SLOPE,
    "λ": Word.PENALTY,
    "σ": Word.SIGMOID,
    "δ": Word.BACKWARD,
}

_OF_HEADINGS = {
    N_("iteration"): Word.ITERATION,
    N_("epoch"): Word.EPOCH,
    N_("point"): Word.CURRENT,
    N_("mistakes"): Word.MISTAKE,
    N_("error"): Word.ERROR,
    N_("loss"): Word.LOSS,
}


def word_of_symbol(letter: str, below: str = "", above: str = "") -> Word | None:
    if letter == "w" and above == "*":
        return Word.POCKET
    return Word.BIAS if (letter, below) == ("w", "0") else OF_LETTERS.get(letter)


def words_of_heading(heading: str) -> tuple[Word, ...]:
    """Of a column of iterations or a chart's axis. Some languages have one word for two of ours."""
    if isinstance(heading, Symbol):
        word = word_of_symbol(heading.letter, heading.below, heading.above)
        return () if word is None else (word,)
    return tuple(word for english, word in _OF_HEADINGS.items() if _(english) == heading)
