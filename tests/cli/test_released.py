"""Programs and scripts written against release 0.1.0 keep working. test_samples.py holds its files and output keys."""

from pathlib import Path

import pytest
from harness import BUILD, SOURCE, run

RELEASED = SOURCE / "tests/released"
FLAGS = {}
for line in (RELEASED / "flags.txt").read_text().splitlines():
    tool, flag, *value = line.split()
    FLAGS.setdefault(tool, []).append((flag, value))


def test_a_program_that_uses_every_header_builds_and_runs():
    run("cmake", "--install", BUILD, "--prefix", "prefix")
    run("cmake", "-S", RELEASED, "-B", "build", f"-DCMAKE_PREFIX_PATH={Path.cwd()}/prefix")
    run("cmake", "--build", "build")
    run("build/client", SOURCE / "tests/samples/town")


@pytest.mark.parametrize("tool", FLAGS)
def test_every_flag_is_taken_with_or_without_its_value(tool):
    # The whole command line is parsed before --help is answered.
    words = [word for flag, value in FLAGS[tool] for word in ([f"{flag}={value[0]}"] if value else [flag])]
    assert "Usage" in run(tool, *words, "--help").out


@pytest.mark.parametrize("tool", FLAGS)
def test_every_word_of_a_choice_is_taken(tool):
    for flag, value in FLAGS[tool]:
        if value and "|" in value[0]:
            offered = run(tool, flag, "no-such-word", status=2).err
            assert [word for word in value[0].split("|") if word not in offered] == [], flag
