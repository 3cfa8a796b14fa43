"""The CPU time of a clean ./bootstrap build, beside that of release 0.1.0. It needs the project's git history."""

from measure import SOURCE, figure, measure

RELEASE = "0c268ac"


def clean_build(folder: str, commit: str) -> float:
    measure("sh", "-c", 'mkdir "$1" && git -C "$2" archive "$3" | tar -xC "$1"', "sh", folder, SOURCE, commit,
            repeats=1)
    return measure(f"{folder}/bootstrap", "build", repeats=1).cpu_seconds


def main() -> None:
    released, today = clean_build("released", RELEASE), clean_build("today", "HEAD")
    figure("CPU seconds for release 0.1.0", released)
    figure("CPU seconds for this commit", today)
    figure("this commit beside the release", today / released, at_most=2 / 3)


if __name__ == "__main__":
    main()
