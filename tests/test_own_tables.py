"""A teacher's table through the command line, with nothing set."""

import csv
import io
import json
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from perceptron_gui.cli import main
from perceptron_gui.files import terminal
from tests.experiments import SURVEY


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Arguments with a line break are tables, and become files."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, code=0):
        arguments = list(arguments)
        for at, table in enumerate(arguments):
            if "\n" in table:
                (tmp_path / f"{at}.csv").write_text(table, encoding="utf-8")
                arguments[at] = f"{at}.csv"
        assert main(arguments) == code
        run.out, run.err = capsys.readouterr()
        return json.loads(run.out) if "--format=json" in arguments and not code else run.out + run.err

    return run


def table_of(x, t):
    header = [*(f"c{column}" for column in range(x.shape[1])), "t"]
    return "\n".join(",".join(map(str, row)) for row in [header, *np.c_[x, t].tolist()])


def test_the_survey_is_learned_and_reported_in_its_own_units(run):
    result = run("train", SURVEY, "--format=json")
    assert (result["outcome"], result["wrong"], result["target"]) == ("converged", 0, "team")
    assert result["epochs"] <= 50
    assert result["rescaling"]["features"] == [{"centre": 170, "unit": 10}, {"centre": 40, "unit": 2}]
    raw = run(
        "train",
        SURVEY,
        "--format=json",
        "--epochs=0",
        f"--weights={result['weights']}",
        f"--bias={result['bias']}",
    )
    assert (raw["wrong"], "rescaling" in raw) == (0, False)
    assert "u₁ = (x₁ − 170)/10" in run("train", SURVEY)


@pytest.mark.parametrize(
    "option",
    [
        "--no-rescale",
        "--rate=1",
        "--weights=[0,0]",
        "--bias=0",
        "--threshold=0",
        "--fixed-offset",
        "--standardise",
    ],
)
def test_numbers_that_are_given_mean_the_tables_own_units(run, option):
    assert "rescaling" not in run("train", SURVEY, "--format=json", "--epochs=1", option)
    if option not in ("--no-rescale", "--standardise"):
        assert "rescaling" in run("train", SURVEY, "--format=json", "--epochs=1", option, "--rescale")


def test_rescaling_and_standardising_exclude_each_other(run):
    assert "not both" in run("train", SURVEY, "--rescale", "--standardise", code=2)


def test_a_textbook_table_keeps_its_numbers(run):
    result = run("train", "a,b,t\n20,0,0\n0,30,1\n40,10,0\n", "--format=json")
    assert (result["weights"], result["bias"], "rescaling" in result) == ([-20, 30], 0, False)


def test_a_saved_file_keeps_its_rescaling_under_another_rate(run, qapp):
    run("export", SURVEY, "a.perceptron")
    assert "rescaling" in run("train", "a.perceptron", "--rate=2", "--format=json")


def test_regression_is_reported_in_the_tables_units(run):
    area, price = (
        np.array([[52.0], [95], [120], [161], [240], [75]]),
        np.array([210, 345, 400, 590, 810, 250]) * 1000,
    )
    slope, height = np.polyfit(area[:, 0], price, 1)
    line = run("train", table_of(area, price), "--model=linear", "--format=json")
    assert (line["outcome"], line["target"]) == ("converged", "t")
    assert [*line["weights"], line["bias"]] == pytest.approx([slope, height], rel=1e-4)
    assert line["loss"] == pytest.approx(np.square(price - slope * area[:, 0] - height).sum() / 2)

    options = [table_of(area, price), "--model=network", "--numeric-target", "--format=json"]
    network = run("train", *options, "--epochs=300")
    assert network["loss"] < 0.02 * price.var()
    again = run(
        "train", *options, "--epochs=0", f"--weights={network['weights']}", f"--bias={network['bias']}"
    )
    assert again["loss"] == pytest.approx(network["loss"])


@settings(max_examples=25)
@given(
    seed=st.integers(0, 10**6),
    model=st.sampled_from(["perceptron", "adaline", "logistic", "network", "linear"]),
    powers=st.tuples(*[st.integers(-6, 6)] * 3),
    shifts=st.tuples(*[st.sampled_from([0, 3, -40, 2000, 10**6])] * 3),
)
def test_units_and_origin_do_not_decide_whether_a_table_is_learned(run, seed, model, powers, shifts):
    random = np.random.RandomState(seed)
    x, normal = random.uniform(-2, 2, (80, 3)).round(2), random.uniform(0.5, 1, 3) * random.choice([-1, 1], 3)
    x = x[np.abs(x @ normal) > 0.6]
    t = (x @ normal).round(4) if model == "linear" else x @ normal > 0
    table = table_of((x + shifts) * 10.0 ** np.array(powers), t)
    result = run("train", table, f"--model={model}", "--target=t", "--epochs=3000", "--format=json")
    if model == "linear":
        assert result["loss"] < 1e-4
    else:
        assert result["wrong"] == 0


def test_a_network_starts_afresh_for_other_units(run):
    assert run("train", "cars-by-year", "--model=network", "--standardise", "--format=json")["loss"] < 2


def test_penguins_start_from_nothing_and_cars_by_year_stay_raw(run):
    start, end = (run("train", "penguins", "--format=json", *more) for more in (["--epochs=0"], []))
    assert (start["weights"], end["wrong"], end["outcome"]) == ([0, 0], 0, "converged")
    assert "rescaling" not in run("train", "cars-by-year", "--format=json", "--epochs=1")


def noisy_table(rows):
    random = np.random.RandomState(1)
    x = random.randn(rows, 2)
    return table_of((x * [12, 3] + [170, 40]).round(1), x.sum(axis=1) + 0.5 * random.randn(rows) > 0)


def test_a_large_table_without_a_line_stops_soon_and_gives_the_best_weights(run):
    result = run("train", noisy_table(10_000), "--order=shuffled", "--format=json")
    assert (result["outcome"], result["separable"]) == ("limit", False)
    assert result["epochs"] < 100
    assert result["best_wrong"] <= min(result["wrong"], 1150)  # the noise alone spoils about 1080
    assert (
        run("train", noisy_table(10_000), "--order=shuffled", "--format=json", "--epochs=120")["epochs"]
        == 120
    )


def test_gradient_descent_on_a_large_table_stops_once_its_fit_is_good(run):
    result = run("train", noisy_table(20_000), "--model=network", "--hidden=32", "--format=json")
    assert result["epochs"] < 100
    assert result["wrong"] < 2300


def test_a_long_run_shows_progress_on_a_terminal_only(run, monkeypatch):
    monkeypatch.setattr(terminal, "PATIENCE_SECONDS", 0)
    quiet = run("train", "and", "--format=json")
    assert run.err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    assert run("train", "and", "--format=json") == quiet
    assert "\rTraining: epoch 1 of" in run.err


@pytest.mark.parametrize(
    ("arguments", "outcome", "said"),
    [
        (
            "cars --model=network --rate=0.1",
            "stuck",
            "no better than one answer for all points. The rate is too large",
        ),
        ("fruit --model=logistic --epochs=3000", "limit", "with every training point right"),
        ("xor --epochs=3", "limit", "so it would never finish"),
        ("and --epochs=1", "limit", "a solution exists"),
        ("xor --model=logistic", "converged", "a network may do better (--model)"),
        ("five-points --rate=1", "diverged", "Try η = 0.01 (--rate)"),
        ("five-points --rate=1e-7 --epochs=50", "limit", "Try η = 0.01 (--rate)"),
        ("cars-by-year", "limit", "Rescale the inputs (--rescale)"),
    ],
)
def test_the_first_sentence_tells_the_truth_and_the_remedy(run, arguments, outcome, said):
    assert run("train", *arguments.split(), "--format=json")["outcome"] == outcome
    text = run("train", *arguments.split())
    assert said in text.splitlines()[0]
    assert "no proof" not in text


def test_a_network_that_is_as_good_as_the_noise_allows_is_not_stuck(run):
    assert "about as good as these points allow" in run("train", noisy_table(300), "--model=network")


@pytest.mark.parametrize("model", ["perceptron", "adaline", "logistic", "network"])
def test_predict_answers_cases_and_tables(run, model):
    new = "shoe size,note,who,height\n45,a,Ida,190\n36,b,Bo,151\n"
    answers = run(
        "predict", SURVEY, f"--model={model}", "--epochs=300", new, "--case", "188,44", "--format=json"
    )
    assert [answer["prediction"] for answer in answers] == ["yes", "no", "yes"]
    assert answers[1]["inputs"] == {"height": 151, "shoe size": 36}


def test_predict_is_exact_on_the_line_and_takes_negative_numbers(run):
    line = ["and", "--weights=[0.1,0.2]", "--bias=-0.3", "--epochs=0", "--case", "1,1", "--case", "-1;1,5"]
    assert run("predict", *line).startswith("(1, 1) → 1\n(−1, 1.5) → 0\n")
    assert [each["prediction"] for each in run("predict", *line, "--tie=mistake", "--format=json")] == [
        None,
        "0",
    ]


def test_predict_fits_numbers_and_writes_csv(run):
    (row,) = csv.DictReader(
        io.StringIO(run("predict", "cars-by-year", "--standardise", "--case=2020", "--format=csv"))
    )
    line = run("train", "cars-by-year", "--rescale", "--format=json")
    assert float(row["prediction of price"]) == pytest.approx(
        line["weights"][0] * 2020 + line["bias"], rel=1e-4
    )


def test_predict_uses_an_experiment_file_where_it_was_left(run, qapp):
    run("export", "and", "early.perceptron", "--iteration=1")
    assert [run("predict", source, "--case=0,1") for source in ("early.perceptron", "and")] == [
        "(0, 1) → 1\n",
        "(0, 1) → 0\n",
    ]


def test_predict_names_what_is_missing(run):
    assert "--case" in run("predict", "and", code=2)
    assert "one value for each input" in run("predict", "and", "--case=1", code=2)
    assert "no column “shoe size”" in run("predict", SURVEY, "height,age\n170,15\n160,14\n", code=2)


def test_a_test_file_is_never_trained_on(run):
    test = "team,shoe size,height\nno,47,230\nyes,45,190\nno,35,150\n"
    alone, tested = (run("train", SURVEY, "--format=json", *more) for more in ([], ["--test-file", test]))
    assert (tested["test_rows"], tested["test_wrong"]) == (3, 1)
    assert all(tested[key] == alone[key] for key in ("weights", "bias", "rescaling"))
    assert "not both" in run("train", SURVEY, "--test-file", test, "--test-share=0.2", code=2)


def test_classes_keeps_only_those(run):
    result = run("train", "iris", "--classes=Virginica,setosa", "--format=json")
    assert (result["rows"], result["classes"], result["wrong"]) == (100, ["virginica", "setosa"], 0)
    assert "two classes" in run("train", "iris", "--classes=setosa", code=2)


def test_one_point_is_an_exercise(run):
    options = ["--epochs=1", "--weights=[0.5,-0.2]", "--threshold=0.3", "--rate=0.5", "--format=json"]
    result = run("train", "x1,x2,t\n0,1,1\n", *options)
    assert (result["weights"], result["bias"]) == ([0.5, 0.3], 0.2)


def test_start_weights_may_be_fractions(run):
    assert "w₁ = 1/3; w₂ = 1" in run("train", "and", '--weights=["1/3",1]', "--epochs=0")


def test_names_reach_the_exports(run, tmp_path, qapp):
    assert next(csv.DictReader(io.StringIO(run("train", SURVEY, "--format=csv"))))["name"] == "Ada"
    run("export", SURVEY, "points.csv", "--what=points")
    assert (
        next(csv.DictReader((tmp_path / "points.csv").read_text(encoding="utf-8-sig").splitlines()))["name"]
        == "Ada"
    )


@pytest.mark.parametrize("is_sorted", [False, True])
def test_a_large_noisy_table_gets_a_good_line_in_few_epochs(is_sorted, tmp_path, capsys):
    random = np.random.RandomState(5)
    x = random.randn(2000, 3)
    t = x @ [1, -2, 0.5] + random.randn(2000) > 0.4
    rows = np.column_stack([(x * [10, 300, 2] + [170, 2000, 9]).round(1), t])
    path = tmp_path / "noisy.csv"
    np.savetxt(path, rows[t.argsort()] if is_sorted else rows, "%g", ",", header="a,b,c,t", comments="")
    results = []
    for options in ([], ["--epochs=3"]):
        assert main(["train", str(path), "--format=json", *options]) == 0
        results.append(json.loads(capsys.readouterr().out))
    default, given = results
    assert (
        default["wrong"] <= np.count_nonzero(t != (x @ [1, -2, 0.5] > 0.4)) + 20
    )  # the true line's, and 1 %
    assert (default["keep"], default["epochs"] < 30, "keep" in given) == ("auto", True, False)
