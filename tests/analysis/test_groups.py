from dataclasses import replace

from perceptron_gui.analysis.groups import GroupScore, group_scores, groupings_of
from perceptron_gui.files.experiment_file import open_document, save_document
from perceptron_gui.files.sources import builtin_document, table_document, with_test_table
from perceptron_gui.files.tables import TableChoice, choose, table_from_text
from perceptron_gui.models.registry import model_of
from perceptron_gui.models.revise import rescaled, restarted

TABLE = "size,town,ok\n1,Aby,no\n2,Bury,yes\n3.5,aby,yes\n4,Bury,yes\n5,,no\n6,Aby,yes\n"


def own_table():
    return table_document(choose(table_from_text(TABLE, "towns"), TableChoice(("size",), ("ok",))))


def by_town(experiment):
    """For the neuron that fires from size 3 on."""
    experiment = rescaled(experiment, False)
    return group_scores(model_of(experiment), (1, -3), groupings_of(experiment)[0])


def at_the_end(experiment):
    run = builtin_document("and").with_experiment(experiment).trainers().train().runs[0]
    return group_scores(run.model, run.last_step.after, groupings_of(experiment)[0])


def test_a_column_that_is_no_input_splits_the_results_and_is_saved(tmp_path):
    save_document(tmp_path / "a.perceptron", own_table())
    assert by_town(open_document(tmp_path / "a.perceptron").experiment) == [
        GroupScore("Aby", 3, 0, 0, 0, 2),
        GroupScore("Bury", 2, 1, 0, 0, 1),
        GroupScore("", 1, 1, 0, 0, 1),
    ]


def test_groups_follow_edits_and_a_test_table():
    experiment = own_table().experiment
    data = experiment.data.keeping(experiment.data.values[:, 0] != 5).with_point(5, [9], 1)
    test = table_from_text("ok,Town,size\nno,bury,7\nno,Cork,1\nyes,Cork,2\n", "more")
    scores = by_town(with_test_table(replace(experiment, data=data), test)[0])
    assert [(each.name, each.total, each.test_total, each.test_wrong) for each in scores] == [
        ("Aby", 3, 0, 0),
        ("Bury", 2, 1, 1),
        ("Cork", 0, 2, 1),
        ("", 1, 0, 0),
    ]


def test_the_voices_that_are_rare_in_training_are_served_worse():
    adults, children = at_the_end(builtin_document("voices").experiment)
    assert (adults.total, adults.test_wrong, children.total) == (48, 0, 2)
    assert children.test_wrong >= 8


def test_the_distance_stands_in_for_the_district():
    experiment = builtin_document("applicants").experiment
    north, south = at_the_end(experiment)
    assert north.fires >= 2 * south.fires
    north, south = at_the_end(restarted(experiment, inputs=(0,)))
    assert north.fires == south.fires
