import pytest

from paretoscope.core import InputError
from paretoscope.ui.scenes.environments import Dataset, Upload
from tests.support.environments import as_csv, sites

# This name's bytes in cp1250 are also valid, and wrong, in cp1252.
NAME = "Łódź"
# The first and the last response in the example of the first release.
RELEASED_Y = [-0.6296, 0.0891]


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


@pytest.mark.parametrize(
    ("link", "roles"),
    [
        ({"screen": ["4"], "target": ["shift 0.5"]}, ("Y", "shift 0.5", 10, 4)),
        ({"screen": ["4"], "response": ["X4"]}, ("X4", "shift 7", 10, 4)),
        ({"feature": ["X1", "X10"]}, ("Y", "shift 7", 2, None)),
        ({"environment": ["environment"]}, ("Y", "shift 7", 10, None)),
        ({"screen": ["6"]}, ("Y", "shift 7", 10, 6)),
    ],
)
def test_a_released_link_opens_the_released_example(link, roles):
    dataset = Dataset.example().follow(link)
    choices = dataset.choices
    assert (choices.response, choices.target, len(choices.features), choices.screen) == roles
    assert not choices.open_guesses
    assert dataset.data.frame.numbers["Y"].iloc[[0, -1]].tolist() == RELEASED_Y
    assert Dataset.example().follow(dataset.link()).choices == choices


def test_other_links_open_the_harvests():
    harvests = Dataset.example()
    assert harvests.follow({"n": ["30"]}) is harvests
    changed = harvests.change(screen=4)
    shifts = harvests.follow({"response": ["Y"]})
    assert shifts.follow(changed.link()).choices == changed.choices
