import json
import random
import re
from pathlib import Path

import jsonschema
import openpyxl
import pytest
from harness import SOURCE, data, refused, run
from rescue import TOWN, census

CLEAN = (TOWN / "mapdata.txt").read_text()


def parsed(text, *options):
    return json.loads(run("mapdata-parse", *options, stdin=text).out)


def people(mapdata):
    scenario = run("gisini-gen", "-starttime", "12:00", TOWN, "--mapdata", "-", stdin=mapdata).out
    return scenario[scenario.index("# Motionless"):]


SPELLINGS = {
    "upper case": str.upper,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace(" ", "\t"),
    "wide blanks": lambda text: text.replace(" ", "\u3000"),
    "equals": lambda text: re.sub(r"^(\w+_(ratios?|density))", r"\1 =", text, flags=re.M),
    "colon": lambda text: re.sub(r"^(\w+_(ratios?|density)) ?", r"\1:", text, flags=re.M),
    "blanks in lists": lambda text: text.replace(",", " "),
    "bare commas": lambda text: re.sub(r", +(?=\d)", ",", text),
    "trailing comma": lambda text: text.replace("0.1, 0\n", "0.1, 0,\n"),
    "value on a later line": lambda text: text.replace("density 14000", "density\n\n# below\n14000"),
    "leading zeros": lambda text: text.replace(" 8:30", " 08:30").replace("-7:00", "-07:00"),
    "blanks in rules": lambda text: re.sub(r"(?<=\d)-(?=\d)", " - ", text).replace(":", " : "),
    "short numbers": lambda text: text.replace(" 0.5 ", " .5 ").replace("0.85", "8.5e-1"),
    "two blocks": lambda text: text.replace("    9:00-", "end_set_allocation\nset_allocation\n9:00-"),
    "Shift-JIS": lambda text: "# 神戸市の人口表\n".encode("shift_jis") + text.encode(),
    "no final line end": str.rstrip,
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_every_spelling_gives_the_same_people(name):
    assert SPELLINGS[name](CLEAN) != CLEAN
    assert people(SPELLINGS[name](CLEAN)) == people(CLEAN)


@pytest.mark.parametrize("form", ["json", "mapdata"])
def test_the_trip_through_either_output_gives_the_same_people(form):
    assert people(run("mapdata-parse", "--format", form, stdin=CLEAN).out) == people(CLEAN)


def test_json_has_the_files_own_keys():
    document = parsed(census(7, "19:00-24:00 Building:wood ALL 19-23 .7", "9:00-9:30 Road:60:648 female 3-4 1"))
    jsonschema.validate(document, json.loads((SOURCE / "formats/schemas/mapdata.schema.json").read_text()))
    assert document == {
        "format-version": 1,
        "civilian_num": 7,
        "interior_ratios": [0.5] * 96,
        "set_allocation": [
            dict(start="19:00", end="24:00", place="building", ids=[], material="WOOD", gender="all", min_age=19,
                 max_age=23, ratio=0.7, line=2),
            dict(start="9:00", end="9:30", place="road", ids=[60, 648], material=None, gender="female", min_age=3,
                 max_age=4, ratio=1, line=3),
        ],
    }


def test_the_stored_sample_still_reads():
    sample = SOURCE / "tests/samples/rescue/mapdata-1.json"
    assert parsed(sample.read_text()) == json.loads(sample.read_text())


def test_the_proposals_example_fits_the_sample_town():
    assert run("mapdata-parse", data("mapdata-example.txt"), "--map", TOWN).err == ""


@pytest.mark.parametrize("text, message", [
    ("civilian_num nan", ":1:14: error: civilian_num 'nan' is not a number"),
    ("civilian_num 1.5", "not a whole number"),
    ("civilian_num -1", "not between 0"),
    ("civilian_num", "has 0 values, but needs 1"),
    ("civilian_num 14.000", "thousands separator"),
    ("population_density 14.000", "write 14000"),
    ("civilian_num 5\nmale_age_ratios 1.200 " + "950 " * 20, "thousands separator"),
    ("civilian_num 5\ncommuter_ages 64-18", ":2:1: error: commuter_ages '64-18' is not a range"),
    (census(5, "9:00-10:00 Building:none all 1-2 1"), "'none' is not an ID, a material or a use"),
    (census(5, "9:00-10:00 Building:school all 1-2 1"), "no buildings.csv"),
    ("civilian_num 100,000", "thousands separator"),
    ("civilian_num 5\nmale_num_ratio 0,47", ":2:16: error: male_num_ratio has a decimal comma"),
    ("civilian_num 5\nmale_age_ratios " + "4,5 " * 21, "decimal comma"),
    ("civilian_num 5\nmale_age_ratios " + "0,041," * 21, "decimal comma"),
    ("civilian_num 5\ninterior_ratios " + "99,4, 100, " * 48, "decimal comma"),
    ("civilian_num 5\ninterior_ratios " + "99," * 95, "has 95 values, but needs 96"),
    ("civilian_num 5\nmale_age_ratios " + "0 " * 21, "are all 0"),
    ("civilian_num 5\n\nCivilian_Num 6", "on line 1 and on line 3"),
    ("civilan_num 5", "the nearest key is civilian_num"),
    ("map_dimension 1", "neither civilian_num nor population_density"),
    ("civilian_num 5\nset_allocation\n9:00-10:00 Road:60 all 1-2 1", ":2:1: error: set_allocation has no end_set"),
    ("civilian_num 5\n9:00-10:00 Road:60 all 1-2 1", "outside a block"),
    (census(5, "9:00-25:00 Road:60 all 1-2 1"), ":2:6: error: '25:00' is not a time of day"),
    (census(5, "9:00-10:60 Road:60 all 1-2 1"), "'10:60' is not a time of day"),
    (census(5, "9:00-10:00 Road:60 all 1-2 95"), "for 95 percent write 0.95"),
    (census(5, "9:00-10:00 Road:60 all 1-2 0,5"), "decimal comma"),
    (census(5, "9:00-10:00 Road:60 all 9-2 1"), "runs backwards"),
    (census(5, "9:00-10:00 Road:WOOD all 1-2 1"), "'WOOD' is not an ID"),
    (census(5, "9:00-10:00 Road:60 all 1-2"), "expected a ratio from 0 to 1, but the line ends"),
    (census(5, "9:00-10:00 Road:60 all 1-2 1 extra"), "expected the end of the line"),
    (census(5, "9:00-10:00 Building:60:99999 all 1-2 1"), "60 is a road and 99999 is not in the map"),
    (census(50_000_001), "limit of 50 million"),
    ('{"format-version": 2}', "format-version 2 is newer"),
    ('{"civilian_num": 1,\n"set_allocation": [\n{"start": "9:00"}]}', ":3: error: this rule is not complete"),
    ("", "the input is empty"),
])
def test_faults_are_named(text, message):
    assert message in refused("mapdata-parse", "--map", TOWN, stdin=text)


def test_all_errors_come_in_one_run_with_carets():
    text = census("x", "9:00-10:00 Building:60 all 1-2 1", "9:00-15:00 Building:431 all 16-18 95", more="colour 3")
    message = refused("mapdata-parse", "--map", TOWN, stdin=text)
    assert re.findall(r"^<stdin>:(\d+):\d+: error", message, re.M) == ["2", "3", "5", "6"]
    assert "    3 | 9:00-15:00 Building:431 all 16-18 95\n      | " + " " * 34 + "^~\n" in message


def test_random_censuses_survive_both_outputs():
    rng = random.Random(1)
    for _ in range(20):
        shares = [rng.uniform(0, 1000) for _ in range(21)]
        ratio = rng.random()
        text = census(rng.randrange(10**6), f"0:00-1:00 Road:{rng.randrange(2**31)} all 0-5 {ratio!r}",
                      more="female_age_ratios " + rng.choice([",", " ", ",\n", "\t"]).join(map(repr, shares)))
        document = parsed(run("mapdata-parse", "--format", "mapdata", stdin=json.dumps(parsed(text))).out)
        assert document["female_age_ratios"] == shares
        assert document["set_allocation"][0]["ratio"] == ratio


def test_an_age_table_sets_gender_and_age():
    Path("ages.csv").write_text("Our town\n\nAge;Male;Female\n0-2;30;0\n3;10;0\n4 to 9;60;50\n10-99;0;0\n100+;0;250\n"
                                "Total;100;300\n")
    document = parsed(CLEAN, "--census", "ages.csv")
    assert (document["male_num_ratio"], document["female_num_ratio"]) == (0.25, 0.75)
    assert document["male_age_ratios"] == pytest.approx([0.5, 0.5] + [0] * 19)
    assert document["female_age_ratios"] == pytest.approx([50 / 6 / 300, 250 / 6 / 300] + [0] * 18 + [250 / 300])
    assert document["population_density"] == 14000
    assert parsed("", "--census", "ages.csv")["male_num_ratio"] == 0.25


@pytest.mark.parametrize("table, message", [
    ("0-4,1,1\n3-9,1,1", "ages.csv:3: error: the band '3-9' overlaps the one on line 2"),
    ("0-4,1,1\n09-May,1,1", "into a date"),
    ("0-4,1,", "female '' is not a number of people"),
    ("0-4,1,1\n5 or so,1,1", "write the band in one of those forms"),
    ("0-4,5%,5%\n5-9,100,100", "ages.csv:3: error: male '100' mixes percentages"),
    ("0-4,0,0", "counts nobody"),
])
def test_bad_age_tables_are_refused(table, message):
    Path("ages.csv").write_text("age,male,female\n" + table)
    assert message in refused("mapdata-parse", "--census", "ages.csv", stdin=CLEAN)


@pytest.mark.parametrize("table", [
    "age,male,female\nUnder 5 years,1200,600\n5 and 6 years,200,600\n7 to 9 years,100,300\n100 years and over,-,0",
    "age,male,female\n総数,1500,1500\n０～４歳,1200,600\n5〜9歳,300,900\n年齢不詳,7,7",
    "age,male,female\n0-4,1.200,600\n5-9,300,900\nAge not stated,1,1",
    "Age;Male;Female\nunter 5 Jahre;1.200;600\n5 bis unter 10 Jahre;300;900",
    'age,male,female\nAged 4 years and under,"1,200",600\nAged 5 to 9 years,300,900',
    "age,male,female\n0-4,40%,20.0%\n5-9,10%,30%",
    "age,sex,population\nY_LT5,M,1200\nY_LT5,F,600\nY_LT5,T,1800\nY5-9,Female,900\nY5-9,Male,300\nTOTAL,M,1500",
])
def test_age_tables_as_statistics_offices_write_them(table):
    Path("ages.csv").write_text(table)
    document = parsed("", "--census", "ages.csv")
    assert document["male_num_ratio"] == pytest.approx(0.5)
    assert document["male_age_ratios"] == pytest.approx([0.8, 0.2] + [0] * 19)
    assert document["female_age_ratios"] == pytest.approx([0.4, 0.6] + [0] * 19)


def test_an_age_table_may_be_a_workbook_or_in_another_encoding():
    table = [["年齢", "男", "女"], ["0～4歳", 30, 10], ["5歳以上", 0, 0]]
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    book.save("ages.xlsx")
    Path("ages.csv").write_text("\n".join(",".join(map(str, row)) for row in table), encoding="cp932")
    assert parsed("", "--census", "ages.xlsx")["male_num_ratio"] == 0.75
    assert parsed("", "--census", "ages.csv", "--encoding", "CP932")["male_num_ratio"] == 0.75
    assert "--encoding" in refused("mapdata-parse", "--census", "ages.csv")


@pytest.mark.parametrize("table, warning", [
    ("0-4,1.2,1.1\n5-9,950,900", "ages.csv:2: warning: '1.2' is a fraction of people"),
    ("Infants,20,20\n0-99,100,100", "ages.csv:2: warning: the row 'Infants' is no age band"),
])
def test_doubtful_age_tables_get_a_warning(table, warning):
    Path("ages.csv").write_text("age,male,female\n" + table)
    assert warning in run("mapdata-parse", "--census", "ages.csv").err


def test_a_daytime_ratio_in_percent_gets_a_warning():
    message = run("mapdata-parse", stdin="civilian_num 100\ndaytime_population_ratio 104.5").err
    assert ":2: warning: daytime_population_ratio 104.5 looks like a percentage" in message and "1.045" in message


def test_uses_sources_and_their_keys_survive_both_outputs():
    text = census(5, "9:00-15:00 Building:School all 6-12 1", "9:00-15:00 Building:431:way/12 all 6-12 1",
                  more="population_density 14.1250 commuter_ages 18 - 64\nhome_ratios " + "35 " * 96)
    document = parsed(run("mapdata-parse", "--format", "mapdata", stdin=json.dumps(parsed(text))).out)
    assert (document["commuter_ages"], document["home_ratios"]) == ([18, 64], [0.35] * 96)
    assert document["population_density"] == 14.125
    school, named = document["set_allocation"]
    assert (school["use"], named["ids"], named["sources"]) == ("school", [431], ["way/12"])
