"""Tables and workbooks as other programs write them, and text that must stay text."""

import json
import random
from pathlib import Path

import openpyxl
import pytest
from harness import SOURCE, refused, rows, run
from schedules import CLEAN, flights, simulate
from streets import write_line

SAMPLES = SOURCE / "tests" / "samples" / "published"
FORMULAS = ["=1+1", "'=1+1", "@SUM(A1)", "+cmd", "-2+3", '=A1&",x"']


def quoted(text):
    return '"' + text.replace('"', '""') + '"'


def test_an_old_workbook_gives_text_dates_and_shown_labels():
    # xlwt wrote it. Its first sheet is hidden, and its gates are the numbers 1 and 2 in the format "A"0.
    assert flights(SAMPLES / "day.xls") == [
        ("全日空1", "arrival", 480, "A1"), ("Dü1", "departure", 810, "A2"), ("A2", "arrival", 1530, "A1")]
    assert "formula" in refused("gatesim", "--schedule", SAMPLES / "day.xls", "--sheet", "Formula")


def test_a_chart_in_an_old_workbook_is_passed_over():
    # Each sheet has a header and a footer in a row. These bytes become an empty chart of the same length.
    whole = (SAMPLES / "day.xls").read_bytes()
    margins = b"\x14\0\5\0\2\0\0&P\x15\0\5\0\2\0\0&F\x83\0\2\0\1\0"
    chart = b"\x09\x08\x10\0\0\6\x20\0" + bytes(12) + b"\x0a\0\0\0"
    assert margins in whole and len(chart) == len(margins)
    Path("chart.xls").write_bytes(whole.replace(margins, chart))
    assert flights(Path("chart.xls")) == flights(SAMPLES / "day.xls")


def test_an_old_workbook_that_is_cut_short_is_refused():
    whole = (SAMPLES / "day.xls").read_bytes()
    for length in random.Random(1).sample(range(8, len(whole) - 512), 10):
        assert "damaged or cut short" in refused("gatesim", "--schedule", "-", stdin=whole[:length])


@pytest.mark.parametrize("name, cause", [
    ("uncalculated-times.xlsx", "formula"), ("uncalculated-passengers.xlsx", "formula"),
    ("day.xlsb", "binary workbook"), ("locked.ods", "password"), ("web-page.xls", "web page")])
def test_a_workbook_that_cannot_be_read_is_refused_for_its_cause(name, cause):
    assert cause in refused("gatesim", "--schedule", SAMPLES / name)


def test_backslashes_in_the_names_of_a_workbooks_parts():
    assert [(kind, gate) for _, kind, _, gate in flights(SAMPLES / "backslash.xlsx")] == [
        ("arrival", "A1"), ("arrival", "A2")]


@pytest.mark.parametrize("time_format, gate_format, gate", [
    ('##":"##', '"B"0', "B7"), ("#0\\:00", "000", "007"), ("00\\:00", "#,##0.00", "7")])
def test_a_number_is_read_as_its_format_shows_it(time_format, gate_format, gate):
    book = openpyxl.Workbook()
    book.active.append(["flight", "type", "time", "gate"])
    book.active.append(["A1", "arrival", 905, 7])
    book.active["C2"].number_format, book.active["D2"].number_format = time_format, gate_format
    book.save("day.xlsx")
    assert flights(Path("day.xlsx")) == [("A1", "arrival", 9 * 60 + 5, gate)]


def test_a_last_row_in_doubt_is_settled_by_the_user():
    Path("day.csv").write_text("flight,type,time\n" + "".join(f"A{n},arrival,8:00\n" for n in range(3)))
    Path("gates.csv").write_text("gate\n1\n2\nStand by the hangar\n")
    command = ["gateopt", "--schedule", "day.csv", "--gate-table", "gates.csv", "--replications", 0]
    message = refused(*command)
    assert "gates.csv:4" in message and "--doubtful-rows" in message
    for choice, last in [("read", "Stand by the hangar"), ("skip", "remote")]:
        assert {row["gate"] for row in rows(run(*command, "--doubtful-rows", choice).out)} == {"1", "2", last}


def test_a_role_may_be_typed_by_its_synonym():
    assert flights(CLEAN.replace("flight,", "Vuelo,"), "--column", "flight no=Vuelo") == flights(CLEAN)


@pytest.mark.parametrize("status", ["Vol annulé (météo)", "Рейс отменен", "ODWOŁANY", "İPTAL", "航班已取消", "Đã hủy"])
def test_cancelled_in_capitals_or_at_the_end_of_a_phrase(status):
    table = f'flight,type,time,État\nA1,a,8:00,Not cancelled\nA2,a,9:00,{status}\nA3,a,9:30,"Late, next is cancelled"'
    assert "--column status='État'" in refused("gatesim", "--schedule", "-", "--gate-count", 1, stdin=table)
    assert [flight[0] for flight in flights(table, "--gate-count", 1, "--column", "status=État")] == ["A1", "A3"]


@pytest.mark.parametrize("heading, yes", [("Annulé", "oui"), ("欠航", "○"), ("is_cancelled", "1")])
def test_ticks_under_the_word_for_cancelled(heading, yes):
    table = f"flight,type,time,gate,{heading}\nA1,a,8:00,1,\nA2,a,9:00,1,{yes}"
    assert "--column cancelled=" in refused("gatesim", "--schedule", "-", stdin=table)
    assert [len(flights(table, "--column", "cancelled=" + each)) for each in (heading, "")] == [1, 2]


def test_a_percentage_is_no_width():
    write_line("line", (100, 12))
    Path("gisini.txt").write_text("Civilian=200\nRefuge=201\n")
    message = refused("evacsim", "line", "--gisini", "gisini.txt", "--damage", "-",
                      stdin="kind,id,state,width\nroad,101,narrowed,50%\n")
    assert ":2: error: width '50%' is a percentage" in message


def test_eurostats_open_band_follows_the_highest_age():
    Path("ages.csv").write_text("age,sex,OBS_VALUE\nY_LT85,M,96\nY_OPEN,M,4\nY_LT85,F,92\nY_OPEN,F,8\n")
    census = json.loads(run("mapdata-parse", "--census", "ages.csv").out)
    assert [sum(census[f"{sex}_age_ratios"][85 // 5:]) for sex in ("male", "female")] == pytest.approx([0.04, 0.08])


def test_a_plan_guards_formulas_once_however_often_it_is_read():
    typed = ["'" + name if name.startswith("'") else name for name in FORMULAS]
    plan = "flight,type,time,gate\n" + "".join(f"{quoted(n)},arrival,{2 * i}:00,1\n" for i, n in enumerate(typed))
    for _ in range(2):
        plan = run("gateopt", "--schedule", "-", "--replications", 0, stdin=plan).out
        assert [row["flight"] for row in rows(plan)] == ["'" + name for name in FORMULAS]
    assert [row["flight"] for row in rows(simulate(plan).out)] == ["'" + name for name in FORMULAS]


def test_names_of_places_are_guarded_in_csv_and_plain_in_json():
    write_line("line", (100, 4))
    Path("line/buildings.csv").write_text("id,use,name\n200,home,\n201,home,'=1+1\n")
    run("mapconv", "line", "layers", "--to", "CSV")
    assert [row["name"] for row in rows(Path("layers/buildings.csv").read_text())] == ["", "'=1+1"]
    Path("gisini.txt").write_text("Civilian=200\nRefuge=201\n")
    command = ["evacsim", "line", "--gisini", "gisini.txt"]
    table = run(*command, "--format", "shelters").out
    assert rows(table)[0]["name"] == "'=1+1"
    assert json.loads(run(*command, "--shelters", "-", stdin=table).out)["shelters"][0]["name"] == "=1+1"
