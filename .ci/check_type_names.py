"""Fails if two files define a type of one name in one namespace.

The linker would keep the inline members of one of them for both, and say nothing.
"""

import re
import subprocess
import sys
from pathlib import Path

OPENING = re.compile(r"namespace ?([\w:]*) \{$")
TYPE = re.compile(r"(?:class|struct|enum class|enum) (?:alignas\(\d+\) )?(\w+)(?: final)?(?: :[^{]*)? \{")


def main() -> int:
    first_places: dict[str, str] = {}
    faults = 0
    for path in subprocess.check_output(["git", "ls-files", "*.cpp", "*.hpp"], text=True).splitlines():
        namespaces: list[str] = []
        for number, line in enumerate(Path(path).read_text(encoding="utf-8").splitlines(), 1):
            if opening := OPENING.match(line):
                namespaces.append(opening[1])
            elif line.startswith("}  // namespace"):
                namespaces.pop()
            elif (defined := TYPE.match(line)) and all(namespaces):
                name, place = "::".join([*namespaces, defined[1]]), f"{path}:{number}"
                if first_places.setdefault(name, place) != place:
                    print(f"{place}: {name} is also defined at {first_places[name]}; rename one of them")
                    faults += 1
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
