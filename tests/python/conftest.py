"""CANNONADE names the program to test."""

import os
import subprocess
from pathlib import Path

import pytest

PROGRAM = Path(os.environ.get("CANNONADE", "target/debug/cannonade")).resolve()


@pytest.fixture
def cannonade(tmp_path):
    """Runs the program in the test's own folder."""

    def run(*arguments):
        return subprocess.run(
            [PROGRAM, *arguments], cwd=tmp_path, capture_output=True, text=True, check=False
        )

    return run
