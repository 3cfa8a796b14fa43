"""Schedules as users bring them, seen through the flights that gatesim makes of them."""

import zipfile
from pathlib import Path

import pytest
import real_schedules
from harness import data, refused, rows, run
from osgeo import ogr

CLEAN = "flight,type,time,gate\nA1,arrival,8:00,1\nD1,departure,13:30,2\nA2,arrival,25:30,1\n"
EXPECTED = [("A1", "arrival", 480, "1"), ("D1", "departure", 810, "2"), ("A2", "arrival", 1530, "1")]


def simulate(schedule, *flags):
    if isinstance(schedule, str):
        Path("day.csv").write_text(schedule, newline="")
        schedule = "day.csv"
    return run("gatesim", "--schedule", schedule, "--format", "flights", *flags)


def flights(schedule, *flags):
    found = rows(simulate(schedule, *flags).out)
    return [(row["flight"], row["type"], float(row["scheduled"]), row["gate"]) for row in found]


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        "\ufeffSummer timetable;;;\r\n;;;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n") + ";;;\r\n",
        "Flight No.\tArr/Dep\tScheduled Time\tStand\nA1\tARR\t8:00 AM\t1\nD1\tDep\t1:30 PM\t2\nA2\tA\t25:30:00\t01\n",
        "flight,type,date,time,gate\nA1,a,31/7/25,8:00,1\nD1,d,31/7/25,13:30,2\nA2,a,1/8/25,1:30,1\n",
        "flight,arrival_time,departure_time,gate\nA1,8:00,,1\nD1,,13:30,2\nA2,25:30,,1\n",
        "flight,type,scheduled,time,gate\nA1,a,1:00,8:00,1\nD1,d,1:00,13:30,2\nA2,a,1:00,25:30,1\n",
    ],
)
def test_spellings_give_one_result(text):
    assert flights(text) == EXPECTED


def test_column_beats_our_own_name():
    text = "flight,type,Richtung,Zeit,gate\nA1,A320,a,8:00,1\nD1,B738,d,13:30,2\nA2,A320,a,25:30,1\n"
    assert flights(text, "--column", "type=richtung", "--column", "time=Zeit") == EXPECTED
    assert "--column time=HEADER" in refused("gatesim", "--schedule", "day.csv")
    assert "'Tor'" in refused("gateopt", "--schedule", "-", "--column", "gate=Tor", stdin=CLEAN)
    assert "'tor'" in refused("gateopt", "--schedule", "-", "--column", "tor=gate", stdin=CLEAN)


@pytest.mark.parametrize("mapping", ["size=Body", "body=Size"])
def test_column_joins_a_gate_table_to_the_schedule(mapping):
    Path("gates.csv").write_text("gate,Body\n1,N\n2,W\n")
    day = "flight,type,time,Size\nA,arrival,8:00,W\n"
    assert flights(day, "--gate-table", "gates.csv", "--column", mapping)[0][3] == "2"


def test_cancelled_flights_are_skipped_and_counted():
    text = CLEAN.replace("gate\n", "gate,Remark\nX,,,9,CANCELLED\n") + "Y,d,1:00,1,Canceled\n"
    text += "Z,d,1:00,1,Flight cancelled\nW,a,2:00,1,CANX\n"
    assert flights(text) == EXPECTED
    assert "skipped 4 cancelled flights" in simulate(text).err


def test_one_row_and_two_make_the_same_turnaround():
    two = "flight,type,time,gate,turnaround,delay\nF,arrival,1:00,1,t,20\nF,departure,1:35,,T,\n"
    one = "flight,arrival_time,departure_time,gate,delay\nF,1:00,1:35,1,20\n"
    assert simulate(one).out == simulate(two).out
    assert [(float(row["gate_in"]), float(row["gate_out"])) for row in rows(simulate(one).out)] == [(80, 105)] * 2


@pytest.mark.parametrize(
    "row, words",
    [
        ("B,arrival,9:00,7,,", "no gate '7'"),
        ("B,arrival,9:75,1,,", "'9:75'"),
        ("B,landed?,9:00,1,,", "'landed?'"),
        (",arrival,9:00,1,,", "no name"),
        ("B,arrival,,1,,", "no time"),
        ("B,departure,7:00,1,t,", "before it arrives"),
        ("B,arrival,9:00,1,t,", "two arrivals"),
        ("B,departure,9:00,2,t,", "one gate"),
        ("B,arrival,9:00,1,,-3", "'-3'"),
        ("B,arrival,9:00,1,,2.5", "whole number"),
        ("B,arrival,24001:00,1,,", "limit of 1000 days"),
    ],
)
def test_faults_are_refused_with_their_line(row, words):
    Path("day.csv").write_text(f"flight,type,time,gate,turnaround,passengers\nA,arrival,8:00,1,t,\n\n{row}\n")
    message = refused("gatesim", "--schedule", "day.csv", "--gate-count", 2)
    assert "day.csv:4:" in message and words in message


def test_a_schedule_past_the_limit_is_refused_with_its_line():
    text = "flight,arrival_time,departure_time\n" + "F,1:00,2:00\n" * 500_001
    assert ":500002: error: the schedule passes the limit" in refused("gatesim", "--schedule", "-", stdin=text)


@pytest.mark.parametrize(
    "table, words",
    [
        ("gate,closed\n1,\n2,lunch\n", "not a period"),
        ("gate,closed\n1,1:00 PM-3:00 PM\n2,1:00-3:00 PM\n", "at one end only"),
        ("gate,blocks\n1,\n2,3\n", "no gate '3'"),
        ("gate\n1\n01\n", "line 2 too"),
        ("gate,walk\n1,10\n2,\n", "no walk"),
    ],
)
def test_gate_table_faults(table, words):
    Path("gates.csv").write_text(table)
    message = refused("gatesim", "--schedule", "-", "--gate-table", "gates.csv", stdin=CLEAN)
    assert "gates.csv:3:" in message and words in message


@pytest.mark.parametrize("row, words", [("A9,D1,5", "'A9'"), ("A2,D1,5", "before"), ("A1,D1,", "no passengers")])
def test_transfer_faults(row, words):
    Path("transfers.csv").write_text(f"from,to,passengers\n{row}\n")
    message = refused("gatesim", "--schedule", "-", "--transfers", "transfers.csv", stdin=CLEAN)
    assert "transfers.csv:2:" in message and words in message


def write_book(path, driver, sheets):
    book = ogr.GetDriverByName(driver).CreateDataSource(path)
    for name, text in sheets.items():
        header, *lines = [line.split(",") for line in text.splitlines()]
        layer = book.CreateLayer(name)
        for heading in header:
            layer.CreateField(ogr.FieldDefn(heading, ogr.OFTDateTime if heading == "time" else ogr.OFTString))
        for line in lines:
            feature = ogr.Feature(layer.GetLayerDefn())
            for index, cell in enumerate(line):
                feature.SetField(index, cell)
            layer.CreateFeature(feature)
    del layer, book
    return Path(path)


@pytest.mark.parametrize("name, driver", [("book.xlsx", "XLSX"), ("book.ods", "ODS")])
def test_workbooks(name, driver):
    dated = CLEAN.replace("8:00", "2025/07/28 08:00:00").replace("13:30", "2025/07/28 13:30:00")
    dated = dated.replace("25:30", "2025/07/29 01:30:00")
    sheets = {"Gates": "gate,size\n1,N\n2,W", "Monday": dated, "Tuesday": dated.replace("D1", "D9")}
    book = write_book(name, driver, sheets)
    assert flights(book) == EXPECTED
    assert "only the sheet 'Monday'" in simulate(book).err
    assert flights(book, "--sheet", "tuesday")[1][0] == "D9"
    assert "'Tuesday'" in refused("gatesim", "--schedule", book, "--sheet", "Friday")
    Path("cut").write_bytes(book.read_bytes()[:900])
    assert "workbook" in refused("gatesim", "--schedule", "cut")


def write_formatted_book(code, first_day):
    """An .xlsx file as Excel saves it: a title, a gap, and times that are counts of days in some number format."""
    plain = write_book("plain.xlsx", "XLSX", {"Day": "flight\nA1"})

    def row(number, cells):
        xml = [
            f'<c r="{column}{number}" t="inlineStr"><is><t>{cell}</t></is></c>'
            if isinstance(cell, str)
            else f'<c r="{column}{number}" s="{int(column == "C")}"><v>{cell}</v></c>'
            for column, cell in zip("ABCD", cells)
        ]
        return f'<row r="{number}">{"".join(xml)}</row>'

    lines = [(name, kind, first_day + time / 1440, int(gate)) for name, kind, time, gate in EXPECTED]
    cells = row(1, ["Timetable"]) + row(3, ["Flight", "Type", "Time", "Gate"])
    cells += "".join(row(4 + index, line) for index, line in enumerate(lines))
    parts = {
        "xl/worksheets/sheet1.xml": f"<worksheet><sheetData>{cells}</sheetData></worksheet>",
        "xl/styles.xml": f'<styleSheet><numFmts><numFmt numFmtId="164" formatCode="{code}"/></numFmts><cellXfs>'
        f'<xf numFmtId="0"/><xf numFmtId="{code if isinstance(code, int) else 164}"/></cellXfs></styleSheet>',
    }
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile("day.xlsx", "w") as book:
        for name in source.namelist():
            book.writestr(name, parts.get(name, source.read(name)))
    return Path("day.xlsx")


@pytest.mark.parametrize(
    "code, first_day",
    [(code, 0) for code in (0, 20, 46, "[hh]:mm", "[$-409]h:mm AM/PM")]
    + [(code, 45866) for code in (0, 22, "d/m/yyyy h:mm")],
)
def test_number_formats_lose_nothing(code, first_day):
    book = write_formatted_book(code, first_day)
    assert flights(book) == EXPECTED
    assert "day.xlsx:5:" in refused("gatesim", "--schedule", book, "--gate-count", 1)


def test_nycflights13():
    text = (
        "year,month,day,dep_time,sched_dep_time,dep_delay,arr_time,sched_arr_time,arr_delay,"
        "carrier,flight,tailnum,origin,dest\n"
        "2013,1,1,517,515,2,830,819,11,UA,1545,N14228,EWR,IAH\n"
        "2013,1,1,533,529,4,850,830,20,UA,1714,N24211,LGA,IAH\n"
        "2013,1,2,NA,1630,NA,NA,1815,NA,EV,4308,N18120,EWR,RDU\n"
        "2013,1,2,3,5,-2,NA,300,NA,B6,7,N1,EWR,BQN\n"
    )
    assert [found[:3] for found in flights(text, "--airport", "EWR", "--gate-count", 1)] == [
        ("UA1545", "departure", 315),
        ("B67", "departure", 1445),
    ]
    assert "--airport EWR" in refused("gatesim", "--schedule", "day.csv", "--gate-count", 1)
    assert "EWR or LGA" in refused("gatesim", "--schedule", "day.csv", "--airport", "JFK")


def test_midway_has_its_published_flights_and_delays():
    result = simulate(data(real_schedules.MIDWAY), "--airport", "MDW", "--gate-count", 200, "--no-link")
    found = rows(result.out)
    assert "3 cancelled flights and 6 diverted arrivals" in result.err
    for kind, count, delay in (("arrival", 219 + 224, 1540 + 3215), ("departure", 224 + 224, 3543 + 3669)):
        delays = [float(row["total_delay"]) for row in found if row["type"] == kind]
        assert (len(delays), sum(delays)) == (count, delay)
    assert sum(float(row["scheduled"]) >= 2880 for row in found) == 8


@pytest.mark.parametrize("name, heading", [("gate", "Assigned Gate"), ("delay", "Delay in min")])
def test_a_heading_that_only_resembles_ours_gets_a_warning(name, heading):
    day = f"flight,type,time,{heading}\nA1,arrival,8:00,2\n"
    assert f"--column {name}=" in simulate(day, "--gate-count", 3).err
    assert "warning" not in simulate(day, "--gate-count", 3, "--column", f"{name}={heading}").err


@pytest.mark.parametrize("stand_in", ["1899-12-30", "1899-12-31", "1900-01-01"])
def test_the_date_column_beats_the_stand_in_date_of_a_bare_time(stand_in):
    day = f"flight,type,date,time,gate\nA,a,2025-07-28,{stand_in} 08:00:00,1\nB,a,2025-07-29,{stand_in} 08:00:00,1\n"
    assert [found[2] for found in flights(day)] == [480, 1920]


@pytest.mark.parametrize("heading, one, other", [("Datum", "28.07.2025", "29.07.2025"), ("Day", "Mon", "Tue")])
def test_days_that_are_not_read_get_a_warning(heading, one, other):
    day = f"flight,type,time,gate,{heading}\nA,arrival,8:00,1,{one}\nB,arrival,8:00,1,{other}\n"
    assert f"the days in '{heading}' are not read" in simulate(day).err
    assert "warning" not in simulate(day.replace(other, one)).err


def gate_given(accepted, region):
    Path("gates.csv").write_text(f"gate;region\n1;{accepted}\n")
    return flights(f"flight,type,time,region\nA,arrival,8:00,{region}\n", "--gate-table", "gates.csv")[0][3]


@pytest.mark.parametrize("mark", ["-", "N/A", "NA", "TBD"])
def test_a_mark_for_no_value_accepts_all_on_either_side(mark):
    assert gate_given(mark, "EU") == gate_given("EU", mark) == "1"


def test_na_is_a_value_where_both_tables_have_it():
    Path("gates.csv").write_text("gate,region\n1,EU\n2,NA\n")
    day = "flight,type,time,region\nA,a,8:00,NA\nB,a,9:00,NA\nC,a,10:00,EU\nD,a,11:00,EU\n"
    assert [found[3] for found in flights(day, "--gate-table", "gates.csv")] == ["2", "2", "1", "1"]


@pytest.mark.parametrize("accepted, warned", [("EU, AS", True), ("AS/EU", True), ("Any", True), ("AS", False)])
def test_a_gate_rule_in_another_spelling_gets_a_warning(accepted, warned):
    assert gate_given(accepted, "EU") == "remote"
    assert ("gates.csv:2: warning:" in simulate(Path("day.csv"), "--gate-table", "gates.csv").err) == warned
