"""Every `sh` block of the README and the manual runs, in order, in one shell, beside a copy of maps/ and examples/."""

import re
import shutil

import pytest
from harness import BUILD, SOURCE, run, shell

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "man").glob("*.md"))]
TOOLS = sorted(path.name for path in (BUILD / "bin").iterdir())


def examples(page):
    return re.findall(r"^```sh\n(.*?)^```$", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("page", [page for page in PAGES if examples(page)], ids=lambda page: page.name)
def test_examples_run(page):
    for folder in ("maps", "examples"):
        shutil.copytree(SOURCE / folder, folder)
    shell("".join(examples(page)))


@pytest.mark.parametrize("tool", TOOLS)
def test_page_describes_every_option(tool):
    page = SOURCE / "man" / f"{tool}.1.md"
    common = {"--output", "--quiet", "--help", "--version", "--progress", "--no-progress"}
    options = set(re.findall(r"^  (--[\w-]+)", run(tool, "--help").out, re.M)) - common
    assert options - set(re.findall(r"--[\w-]+", page.read_text())) == set()
    assert examples(page)
