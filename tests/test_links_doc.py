from tools import list_links


def test_the_manual_lists_every_url_parameter():
    assert list_links.DOC.read_text("utf-8") == list_links.text(), "run python -m tools.list_links"
