import pytest

from support.evenings import Evening


@pytest.fixture
def evening():
    return Evening()
