import json

import numpy as np

from perceptron_gui.cli import main


def test_the_default_network_learns_26_classes(tmp_path, capsys):
    random, labels = np.random.RandomState(0), np.arange(130) % 26
    x = 100 + 50 * (random.rand(26, 6)[labels] + random.randn(130, 6) / 20)
    rows = (
        ",".join([*map(str, row), chr(65 + label)]) for row, label in zip(x.round(1), labels, strict=True)
    )
    (tmp_path / "table.csv").write_text("\n".join(["a,b,c,d,e,f,kind", *rows]))

    def wrong(*options):
        assert main(["train", str(tmp_path / "table.csv"), "--model=network", "--format=json", *options]) == 0
        return json.loads(capsys.readouterr().out)["wrong"]

    assert wrong() == 0 < wrong("--hidden=4")
