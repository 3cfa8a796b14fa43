"""Files as people keep them, on which a reader could give a wrong answer without a word."""

import datetime
import json
from pathlib import Path

import openpyxl
import pytest
from harness import refused, rows, run
from map_checks import house, street, write_geojson
from osm import Extract, convert, corners, name, reasons, table
from schedules import figures, flights, simulate

HEADER = "flight,type,time,gate"


def book(sheets, change=lambda sheet: None):
    made = openpyxl.Workbook()
    made.remove(made.active)
    for title, lines in sheets.items():
        sheet = made.create_sheet(title)
        for line in lines:
            sheet.append(line.split(",") if isinstance(line, str) else line)
    change(made.worksheets[0])
    made.save("book.xlsx")
    return Path("book.xlsx")


def saved(path, text):
    Path(path).write_text(text)
    return path


@pytest.mark.parametrize("times", [("Time", "Time"), ("STA", "STD")])
def test_a_header_of_two_rows(times):
    def merge(sheet):
        for cells in ("A1:C1", "D1:E1", "F1:F2"):
            sheet.merge_cells(cells)

    lines = [["Arrival", None, None, "Departure", None, "Gate"], ["Flight", times[0], "Pax", "Flight", times[1]],
             ["A1", datetime.time(8), 7, "D1", datetime.time(9), 4]]
    day = book({"Day": lines}, merge)
    assert flights(day) == [("A1", "arrival", 480, "4"), ("D1", "departure", 540, "4")]
    assert "'Arrival Pax' as arrival_passengers" in simulate(day).err


def test_an_empty_template_is_not_read_and_a_narrower_sheet_is_named():
    day = book({"Form": [HEADER + ",pax"], "In": [HEADER, "A1,a,8:00,1"], "Out": ["flight,type,time", "D1,d,9:00"]})
    assert flights(day) == [("A1", "arrival", 480, "1")]
    assert "only the sheet 'In', though 'Out'" in simulate(day).err


def test_a_total_needs_no_stored_value():
    assert len(flights(book({"Day": [HEADER + ",pax", "A1,a,8:00,1,5", "Total,,,,=SUM(E2:E2)"]}))) == 1


def test_a_percentage_is_what_it_shows():
    def in_percent(sheet):
        sheet["E2"].number_format = "0%"

    run("mapgen", "--buildings", 12, "-o", "town")
    saved("mapdata.txt", "civilian_num 30")
    run("gisini-gen", "-starttime", "3:00", "town", "--mapdata", "mapdata.txt", "-o", "gisini.txt")
    lines = [[kind, "collapsed", 0.001, 0.1, 1 if kind == "WOOD" else "100%"] for kind in ("WOOD", "STEEL", "RC")]
    deadly = book({"Curves": ["type,state,median_g,beta,dead_pct,slight_pct,serious_pct,critical_pct,trapped_pct",
                              *(line + [0] * 4 for line in lines)]}, in_percent)
    report = json.loads(run("quakesim", "town", "--gisini", "gisini.txt", "--pga", 1, "--fragility", deadly).out)
    assert report["metrics"]["dead"]["mean"] == 30

    day = [HEADER + "\nD1,d,9:00,1", "--format", "passengers", "--show-up"]
    outputs = [run("gatesim", "--schedule", saved("day.csv", day[0]), *day[1:], saved("curve.csv", curve)).out
               for curve in ("minutes,share\n60,0.25\n120,0.75", "minutes,share\n60,25%\n120,75 %")]
    assert outputs[0] == outputs[1]


def test_cancelled_in_other_words():
    words = ["Landed", "CNCL", "*CANCELLED*", "Annulliert", "Annulé", "Cancelado", "欠航"]
    text = HEADER + ",status\n" + "".join(f"A{n},a,8:00,1,{word}\n" for n, word in enumerate(words))
    assert [flight for flight, *_ in flights(text)] == ["A0"]
    saved("day.csv", HEADER + ",cancelled\nA1,a,8:00,1,\nA2,a,9:00,1,T\n")
    assert "day.csv:3: error: cancelled 'T' is neither" in refused("gatesim", "--schedule", "day.csv")


def test_words_and_marks_around_a_gate_make_no_new_one():
    gates = ["A1", "Gate A1", "A1*", "'A01", "t.b.a.", "(blank)"]
    text = HEADER + "\n" + "".join(f"A{n},a,8:00,{gate}\n" for n, gate in enumerate(gates))
    assert figures("gate_wait", text) == [0, 25, 50, 75, 100, 125]


@pytest.mark.parametrize("text, warning", [
    ("\nA1,a,8:00,1\nA2,a,9:00,BUS", "the others have numbers: 'BUS'"),
    ("\nBA117,a,8:00,1\nBA 0117,a,8:00,1", "day.csv:3: warning: this row repeats line 2"),
    (",half\nA1,a,8:00,1,AM\nA2,a,8:00,1,p.m.", "AM and PM in the column 'half'"),
])
def test_doubtful_schedules_get_a_warning(text, warning):
    assert warning in simulate(HEADER + text).err


def test_a_date_with_the_name_of_its_month_may_start_with_its_year():
    text = HEADER + "\nA1,a,25-Jul-28 8:00,1\nA2,a,25-Jul-29 8:00,1"
    assert "--date-order" in refused("gatesim", "--schedule", saved("day.csv", text))
    assert figures("scheduled", text, "--date-order", "ymd") == [480, 1920]
    assert figures("scheduled", HEADER + "\nA1,a,01-Jul-25 8:00,1\nA2,a,02-Jul-25 8:00,1") == [480, 1920]
    text = HEADER + "\nA1,a,2025年7月28日 8時30分,1\nA2,a,2025-07-28 1:10 (+1),1"
    assert figures("scheduled", text) == [510, 1510]


def test_a_roster_by_weekday_gets_a_warning():
    lanes = saved("lanes.csv", "checkpoint,stage,servers,service\nlane,security,1,20")
    roster = saved("roster.csv", "checkpoint,day,from,to,servers\nlane,Monday,5:00,7:00,2")
    messages = simulate(HEADER + "\nD1,d,9:00,1", "--checkpoints", lanes, "--roster", roster).err
    assert "warning: the days in 'day'" in messages


@pytest.mark.parametrize("text", [
    "age,male,female\n0-4,100,100\n\n5 years of age and over,100,500",
    "Label,Male population,Female population\nTotal 2020,200,600\n0-4,100,100\n5+*,100,500",
])
def test_no_band_of_an_age_table_is_lost(text):
    assert json.loads(run("mapdata-parse", "--census", saved("ages.csv", text)).out)["male_num_ratio"] == 0.25


def test_faults_of_age_tables():
    census = ["mapdata-parse", "--census", "ages.csv"]
    saved("ages.csv", "sex,age,count\nmale,0-4,10\n,5+,30\nfemale,0-4,10\n,5+,90")
    assert "ages.csv:3: error: sex ''" in refused(*census)
    saved("ages.csv", "age,male,female\n0-99,100,100\n999,50,50")
    assert "ages.csv:3: error: age '999'" in refused(*census)
    saved("ages.csv", "age,male,female\n0-84,1000,1000\nEighty-five and over,20,40")
    assert "warning: no row covers age 85" in run(*census).err


def lane():
    extract = Extract()
    extract.way([(0, 0), (100, 0), (200, 0)], highway="residential")
    extract.way(corners(10, 10), building="house")
    return extract


def test_what_is_below_the_ground_or_gone():
    extract = lane()
    gone = [{"underground": "yes"}, {"level": "-2;-1"}, {"building__levels": -1}, {"demolished": "yes"},
            {"layer": -1, "building__levels__underground": 2}]
    standing = [{"level": "-1;0"}, {"building__levels__underground": 1}, {"layer": -1}]
    ways = [extract.way(corners(30 + 20 * n, 10), building="yes", **tags) for n, tags in enumerate(gone + standing)]
    subway = extract.way([(100, 0), (100, -50)], highway="footway", location="underground")
    convert(extract)
    assert [bool(reasons(way, "dropped")) for way in ways] == [True] * 5 + [False] * 3
    assert {row["level"] for row in table("town/roads.csv") if row["source"] == name(subway)} == {"-1"}


def test_a_few_shops_do_not_fill_a_tall_block():
    extract = lane()
    cases = [(6, ["shop"], "home"), (6, ["shop", "shop", "office"], "work"), (4, ["shop"] * 8, "shop"),
             (2, ["shop"], "shop")]
    ways = []
    for n, (floors, inside, _) in enumerate(cases):
        ways.append(extract.way(corners(30 + 20 * n, 10), building="yes", building__levels=floors))
        for k, key in enumerate(inside):
            extract.node((31 + 20 * n + k, 15), **{key: "yes"})
    ways.append(extract.way(corners(150, 10), building="house", ruins="yes"))
    convert(extract)
    uses = {row["source"]: row["use"] for row in table("town/buildings.csv")}
    assert [uses[name(way)] for way in ways] == [use for *_, use in cases] + ["none"]


@pytest.mark.parametrize("road, home, park", [
    ({"highway": "primary", "bridge": "None", "building": "nan"}, {"building": "hotel"}, {"building": "nan"}),
    ({"highway": ["primary", "footway"]}, {"building": "hotel"}, {}),
    ({"tags": {"highway": "primary"}}, {"tags": {"building": "hotel"}}, {"tags": {"leisure": "park"}}),
])
def test_tags_as_other_programs_write_them(road, home, park):
    write_geojson("a.geojson", street((0, 0), (90, 0), **road), house(0, 9, **home), house(20, 9, **park))
    run("mapconv", "a.geojson", "town", "--to", "legacy")
    assert [row["use"] for row in table("town/buildings.csv")] == ["hotel"]
    assert {row["level"] for row in table("town/roads.csv")} == {"0"}
    assert "width from the class,10 m" in Path("town/report.csv").read_text()


def test_a_list_of_changes_is_no_extract():
    assert "lists changes" in refused("mapconv", "--info", saved("a.osm", '<osm><action type="create"/></osm>'))


def test_no_feature_of_a_plan_is_lost():
    write_geojson("plan.geojson", house(0, 0, 40, 20, type="floor"), house(10, 5, 5, 5, type="obstacle"))
    assert "775.0 square metres" in run("layoutgen", "plan.geojson", "--allow-no-gates").err
    plan = json.loads(Path("plan.geojson").read_text())
    plan["features"][1]["type"] = "Featur"
    saved("plan.geojson", json.dumps(plan))
    assert "feature 2 has a wrong type" in refused("layoutgen", "plan.geojson", "--allow-no-gates")


def test_shelters_as_a_gis_saves_them():
    extract = lane()
    for x in range(30, 190, 20):
        extract.way(corners(x, 10), building="house")
    convert(extract)
    saved("mapdata.txt", "civilian_num 3")
    run("gisini-gen", "-starttime", "3:00", "town", "--mapdata", "mapdata.txt", "-o", "gisini.txt")
    evacsim = ["evacsim", "town", "--gisini", "gisini.txt", "--format", "shelters", "--shelters"]
    assert "read as degrees" in run(*evacsim, saved("s.csv", "X,Y\n3.0005,0.01005")).err
    saved("s.csv", "name,x,y,Capacity (persons)\nA,5,5,9\n\nHall of the north ward,90,5,9")
    assert "'Capacity (persons)' holds counts" in refused(*evacsim, "s.csv")
    assert len(rows(run(*evacsim, "s.csv", "--column", "capacity=Capacity (persons)").out)) == 2
