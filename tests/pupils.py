"""Every built-in lesson in every notation, and answers to its questions."""

from perceptron_gui.files.lesson import Kind
from perceptron_gui.files.lesson_file import NOTATIONS, builtin_lessons
from perceptron_gui.files.questions.marking import attempt_of

EVERY_LESSON = [
    (lesson.key, language)
    for language in ("en", *NOTATIONS)
    for lesson in builtin_lessons(language)
    if lesson.notation or language == "en"
]


def lesson_named(key, language="en"):
    return next(lesson for lesson in builtin_lessons(language) if lesson.key == key)


def wrong_attempt(marker):
    """A likely one, where the question names any."""
    situation, question = marker.situation, marker.question
    data = situation.document.experiment.data
    match question.kind:
        case Kind.NUMBER:
            slips = (situation.value(reply.when) for reply in question.replies if "answer" not in reply.when)
            candidates = [*map(attempt_of, slips), "77", "0"]
        case Kind.LINE:
            weights = situation.start.weights
            candidates = [attempt_of(*weights), attempt_of(*(-weight for weight in weights))]
        case Kind.SPOT:
            candidates = [attempt_of(*point[:2]) for point in data.values[:20]]
        case _:
            candidates = map(attempt_of, range(1, len(question.choices or data) + 1))
    return next(attempt for attempt in candidates if not marker.verdict(attempt).is_right)
