"""What About owes to the works that Woundcard uses."""

from support.headless import Tab


def test_about_says_that_the_reference_documents_were_changed():
    tab = Tab()
    tab.tap("about")
    _, after_the_licences = tab.dialog.text.rsplit("by/4.0/legalcode.", 1)
    assert after_the_licences.lstrip().startswith("That material has been changed")
