"""What the preview says about a table, and what can be chosen in it."""

SURVEY = "name,town,height,plays\nAl,Ry,182,yes\nBo,Ulm,165,no\nCy,Zlín,178,yes\nDi,Tula,160,no\n"


def preview(lab, text, encoding="utf-8"):
    path = lab.folder / "table.csv"
    path.write_text(text, encoding=encoding)
    lab.window.opener.open_file(path)
    lab.settle()
    return lab.window.opener.preview


def opened(lab):
    lab.click("Open")
    lab.activate()
    return lab.session.experiment


def test_the_names_can_be_changed_or_turned_off(lab):
    dialog = preview(lab, SURVEY)
    assert "The target is “plays”." in lab.words()
    assert dialog.reading.data.names == ("Al", "Bo", "Cy", "Di")
    lab.choose("Names", "")
    assert dialog.reading.data.names == ()
    lab.choose("Names", "town")
    assert opened(lab).data.names == ("Ry", "Ulm", "Zlín", "Tula")


def test_a_table_without_classes_opens_as_regression(lab):
    preview(lab, "age,price\n1,20\n2,18\n3,15\n4,12\n5,10\n6,7\n")
    assert opened(lab).model == "linear"


def test_a_mac_code_page_is_found_and_offered(lab):
    dialog = preview(lab, "Größe;Art\n1,5;a\n2;b\n", "mac-roman")
    assert (dialog.encoding.currentText(), next(iter(dialog.inputs))) == ("Mac, Western European", "Größe")
    lab.choose("Encoding", "cp1252")
    assert "Grš§e" in dialog.inputs


def test_turning_an_input_off_keeps_the_target(lab):
    rows = "".join(f"{80 + 7 * n},{3 + n % 3},{300 + 31 * n}\n" for n in range(8))
    dialog = preview(lab, "area,rooms,price\n" + rows)
    lab.click("rooms")
    assert (dialog.reading.choice.inputs, dialog.reading.choice.targets) == (("area",), ("price",))
