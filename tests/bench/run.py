"""Runs every bench_NAME.py beside this file, or those named, each in a scratch folder."""

import subprocess
import sys
import tempfile
from pathlib import Path


def main() -> int:
    scripts = {path.stem.removeprefix("bench_"): path for path in Path(__file__).resolve().parent.glob("bench_*.py")}
    names = sys.argv[1:] or sorted(scripts)
    if not set(names) <= set(scripts):
        sys.exit(f"the benchmarks are: {' '.join(sorted(scripts))}")
    failures = 0
    for name in names:
        print(name, flush=True)
        with tempfile.TemporaryDirectory() as scratch:
            failures += subprocess.run([sys.executable, "-B", scripts[name]], cwd=scratch).returncode != 0
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
