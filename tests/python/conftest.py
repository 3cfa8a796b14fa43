import sys

import pytest
from harness import BUILD, SOURCE, run

sys.path.insert(0, str(BUILD / "python"))


@pytest.fixture(scope="session")
def terminal(tmp_path_factory):
    path = tmp_path_factory.mktemp("terminal") / "terminal.field"
    run("pathfield", SOURCE / "maps/terminal/layout.json", "--cell", 0.5, "-o", path)
    return path
