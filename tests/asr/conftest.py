import pytest


@pytest.fixture(scope="session")
def asr(tiny_run):
    """The recogniser's working files after the tiny run."""
    return tiny_run / "work/demo/asr"
