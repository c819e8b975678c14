"""`released/` is a results folder as the release at 48361bb wrote it, and `released.md` is what it printed."""

from pathlib import Path

import pytest

from harness.__main__ import main
from harness.model import Conditions
from harness.store import Store

RELEASED = Path(__file__).parent / "released"


def test_a_folder_of_the_last_release_prints_as_it_did(capsys: pytest.CaptureFixture[str]) -> None:
    main(["--results", str(RELEASED), "--by-kind"])
    assert capsys.readouterr().out == RELEASED.with_suffix(".md").read_text()


def test_a_run_of_the_last_release_can_be_resumed() -> None:
    Store(RELEASED).require(Conditions("stub", 1, 0.2, 128, 2))
