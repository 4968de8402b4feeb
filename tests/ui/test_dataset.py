import pytest

from paretoscope.core import InputError
from paretoscope.ui.dataset import Dataset, Upload
from tests.support.environments import as_csv, clinics, sites

# This name's bytes in cp1250 are also valid, and wrong, in cp1252.
NAME = "Łódź"


def polish():
    content = as_csv(sites().rename(columns={"a": NAME})).decode().encode("cp1250")
    return Dataset.of(Upload.read("mine.csv", content))


def test_a_chosen_encoding_corrects_the_names_and_keeps_the_choices_that_fit():
    detected = polish().change(response="b")
    assert NAME not in detected.data.columns
    corrected = detected.in_encodings("cp1250", None)
    assert NAME in corrected.data.columns
    assert corrected.choices.response == "b"
    assert corrected.change(response=NAME).in_encodings(None, None).given == {}


def test_the_encoding_travels_with_a_link():
    link = polish().in_encodings("cp1250", None).change(response=NAME).link()
    assert link["encoding"] == ["cp1250"]
    followed = polish().follow(link)
    assert (followed.choices.response, followed.link()) == (NAME, link)


@pytest.mark.parametrize("encoding", ["utf-8", "no such"])
def test_a_wrong_encoding_is_refused(encoding):
    with pytest.raises(InputError, match=encoding):
        polish().follow({"encoding": [encoding]})


def test_a_target_file_is_read_in_the_encoding_chosen_for_the_source():
    text = "wiek,ciśnienie\n" + "".join(f"{i},{2 * i + i % 3}\n" for i in range(40))
    source = Upload.read("source.csv", text.encode("cp1250"), "cp1250")
    for encoding, chosen in (("cp1250", "cp1250"), ("utf-8", None)):
        dataset = Dataset.with_target(source, "target.csv", text.encode(encoding))
        assert dataset.encodings()["target_encoding"] == chosen


def test_a_link_without_a_file_is_about_the_example():
    harvests = Dataset.example()
    assert harvests.follow({"n": ["30"]}) is harvests
    assert harvests.follow({"screen": ["4"]}).choices == harvests.change(screen=4).choices
    with pytest.raises(InputError, match="no column “Y”"):
        harvests.follow({"response": ["Y"]})


def test_questions_go_as_they_are_answered_and_only_those_on_roles_hold_up_the_answer():
    table = clinics().assign(code=lambda rows: rows.index + 1900)
    table.loc[7, "marker"] = -9999
    dataset, asked = Dataset.of(Upload.read("mine.csv", as_csv(table))), []
    while dataset.questions:
        asked.append((dataset.questions[0].kind, dataset.is_waiting))
        option = dataset.questions[0].options[0]
        dataset = dataset.change(**option.read_options)
        if asked[-1][0] == "response":
            dataset = dataset.change(response="marker")
    roles = ["environment", "response", "target", "identifiers"]
    assert asked == [*((kind, True) for kind in roles), ("wild", False)]
