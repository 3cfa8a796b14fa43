"""What cmake --install delivers works from another folder."""

import json
import re
import shutil
from pathlib import Path

import pytest
from harness import BUILD, SOURCE, run, shell

TOOLS = sorted(path.name for path in (BUILD / "bin").iterdir())


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


def test_every_tool_has_its_page_and_completion(prefix):
    assert sorted(path.name for path in (prefix / "bin").iterdir()) == TOOLS
    for tool in TOOLS:
        assert (prefix / f"share/man/man1/{tool}.1").exists() or not shutil.which("lowdown")
        assert f" {tool}" in (prefix / f"share/bash-completion/completions/{tool}").read_text()


@pytest.mark.parametrize("word, previous, expected", [
    ("--star", "", "--starttime"),
    ("-star", "", "-starttime"),
    ("gis", "--format", "gisini gisini-old"),
    ("", "--base", ""),
])
def test_completion(word, previous, expected):
    script = f". {SOURCE}/tools/completion.bash; _scenario_tools gisini-gen '{word}' '{previous}'"
    assert run("bash", "-c", script + '; echo "${COMPREPLY[@]}"').out.strip() == expected


def run_program(folder, prefix):
    run("cmake", "-S", folder, "-B", "build", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "build")
    return run("build/evacuate", prefix / "share/scenario-tools/maps/town").out


def test_the_example_program_builds_and_agrees_with_the_tools(prefix):
    data = prefix / "share/scenario-tools"
    figures = dict(line.split() for line in run_program(data / "examples/library", prefix).splitlines())
    shell(f"""PATH={prefix}/bin:$PATH town={data}/maps/town
        gisini-gen -starttime 12:00 $town --refuges 3 > gisini.txt
        quakesim $town --gisini gisini.txt --pga 0.6 --replications 1 --format damage |
            evacsim $town --gisini gisini.txt --damage - --suggest 1 > report""")
    report = json.loads(Path("report").read_text())
    assert int(figures.pop("new_shelter")) == report["suggested"]["sites"][0]["id"]
    assert float(figures["safe"]) > 0 and float(figures["stayed"]) > 0
    for name, value in figures.items():
        assert float(value) == pytest.approx(report["metrics"][name]["mean"], rel=1e-4), name


def test_the_first_release_s_example_still_builds_and_agrees_with_the_tools(prefix):
    data = prefix / "share/scenario-tools"
    safe, people, seconds = re.findall(r"[\d.]+", run_program(SOURCE / "tests/samples/library-0.1.0", prefix))
    shell(f"""PATH={prefix}/bin:$PATH town={data}/maps/town
        gisini-gen -starttime 12:00 $town --refuges 3 > gisini.txt
        layoutgen --map $town --gisini gisini.txt | pathfield |
            crowdsim --map $town --gisini gisini.txt --as-placed > report""")
    report = json.loads(Path("report").read_text())
    assert int(safe) == int(people) == report["arrived"]
    assert float(seconds) == pytest.approx(report["end_time"], rel=0.05)


def test_all_headers_compile_and_the_whole_library_links_into_a_shared_object(prefix):
    headers = sorted(path.relative_to(prefix / "include") for path in (prefix / "include").rglob("*.hpp"))
    Path("main.cpp").write_text("int lanes(); int main() { int n = lanes(); return n == 3 || n == 4 ? 0 : 1; }")
    Path("embedded.cpp").write_text("".join(f"#include <{header}>\n" for header in headers) + """
        // 300 people need 60 s each and come within two hours, which is work for 2.5 lanes.
        int lanes() {
            using namespace scenario;
            Reporter quiet;
            ScheduleReader reader{{}, quiet};
            const Schedule day = reader.read({"s.csv", "flight,type,time,gate,passengers\\nA,departure,9:00,1,300"});
            Conditions conditions{.model = Model::walk, .show_up = {{60, 0}, {180, 1}}};
            conditions.walks = {{0}, {0}, [](GateIndex, GateIndex) { return 0.0; }};
            const Source table{"c.csv", "checkpoint,stage,service,cv\\nlanes,security,60,0"};
            add_checkpoints(conditions, airport::read_checkpoints(table, day, reader, quiet).checkpoints, day, nullptr);
            static_cast<void>(airport::size_roster(conditions, day, [](std::size_t) { return std::nullopt; }, 30,
                                                   {95, 10}, quiet));
            const auto& changes = airport::checkpoints_of(conditions).at(0).roster.changes;
            return std::ranges::max(changes, {}, &journey::Roster::Change::servers).servers;
        }""")
    Path("CMakeLists.txt").write_text("""cmake_minimum_required(VERSION 3.25)
        project(whole CXX)
        find_package(scenario 0.1 REQUIRED)
        add_library(embedded SHARED embedded.cpp)
        target_link_libraries(embedded PRIVATE scenario::scenario)
        add_executable(whole main.cpp)
        target_link_libraries(whole embedded)""")
    shell(f"cmake -B build -DCMAKE_PREFIX_PATH={prefix} && cmake --build build && build/whole")
