"""Tables that are workbooks, seen through the flights that gatesim makes of them."""

import datetime
import zipfile
from pathlib import Path

import openpyxl
import pytest
from harness import refused, run
from openpyxl.utils.datetime import CALENDAR_MAC_1904
from osgeo import ogr
from schedules import CLEAN, EXPECTED, figures, flights, simulate

HEADER = ["flight", "type", "time", "gate"]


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
    assert "cut short" in refused("gatesim", "--schedule", "cut")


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


def xlsx(*lines, change=lambda sheet: None):
    book = openpyxl.Workbook()
    for line in lines:
        book.active.append(line)
    change(book.active)
    book.save("day.xlsx")
    return Path("day.xlsx")


def with_cell(xml):
    """One flight, whose gate is this cell."""
    plain = xlsx(HEADER, ["A1", "arrival", "8:00", 777]).rename("plain.xlsx")
    with zipfile.ZipFile(plain) as source, zipfile.ZipFile("day.xlsx", "w") as book:
        for name in source.namelist():
            text = source.read(name).decode().replace('<c r="D2" t="n"><v>777</v></c>', xml)
            book.writestr(name, text)
    return Path("day.xlsx")


@pytest.mark.parametrize(
    "xml, gate",
    [
        ('<c r="D2" t="str"><f>"B"&amp;1</f><v>B1</v></c>', "B1"),
        ('<c t="n"><v>7.0000000000000009</v></c>', "7"),
        ('<c t="inlineStr"><is><r><t>B</t></r><r><t>1</t></r><rPh><t>bee</t></rPh></is></c>', "B1"),
    ],
)
def test_a_cell_gives_what_it_shows(xml, gate):
    assert flights(with_cell(xml))[0][3] == gate


@pytest.mark.parametrize(
    "xml, words",
    [('<c r="D2"><f>1+1</f><v></v></c>', "no stored value"), ('<c r="D2" t="e"><v>#REF!</v></c>', "'#REF!'")],
)
def test_a_formula_without_a_value_is_refused_only_where_it_is_read(xml, words):
    message = refused("gatesim", "--schedule", with_cell(xml))
    assert "day.xlsx:2:" in message and words in message
    assert flights(with_cell(xml.replace("D2", "E2")), "--gate-count", 1)[0][3] == "1"


def test_a_merged_cell_fills_its_range():
    def merge(sheet):
        for cells in ("A1:E1", "D3:D4", "E3:E4", "A6:D6", "A7:E7"):
            sheet.merge_cells(cells)

    lines = [["A1", "arrival", "8:00", 1, "T1"], ["D1", "departure", "11:00"], ["A2", "arrival", "9:00", 1]]
    book = xlsx(["Gate"], [*HEADER, "turnaround"], *lines, ["Total", *[None] * 3, 2], ["Note: a draft"], change=merge)
    assert figures("gate_wait", book) == [0, 0, 120]


@pytest.mark.parametrize("iso", [False, True])
def test_dates_from_1904_and_durations(iso):
    def restyle(sheet):
        sheet.parent.epoch, sheet.parent.iso_dates = CALENDAR_MAC_1904, iso
        sheet["E2"].number_format = "[mm]"

    book = xlsx([*HEADER, "delay"], ["A1", "a", datetime.datetime(2025, 7, 28, 10, 30), 1, 45 / 1440], change=restyle)
    assert figures("total_delay", book) == [45]
    assert "2025-07-28 10:30" in run("gateopt", "--schedule", book, "--replications", 0).out


@pytest.mark.parametrize("code", ["0000", "00\\:00"])
def test_a_number_that_is_shown_as_a_time_is_one(code):
    book = xlsx(HEADER, ["A1", "a", 520, 1], change=lambda sheet: setattr(sheet["C2"], "number_format", code))
    assert figures("scheduled", book) == [320]


def test_a_hidden_sheet_is_read_only_by_name():
    def hide(sheet):
        shown = sheet.parent.create_sheet("New")
        shown.append(HEADER)
        shown.append(["B", "a", "9:00", 1])
        shown.row_dimensions[2].hidden = True
        sheet.parent.active, sheet.title, sheet.sheet_state = 1, "Old", "hidden"

    book = xlsx([*HEADER, "delay"], ["A", "a", "8:00", 1], change=hide)
    assert flights(book)[0][0] == "B"
    assert "from sheet 'New', with 1 hidden row" in simulate(book).err
    assert flights(book, "--sheet", "old")[0][0] == "A"


def ods(body):
    spaces = " ".join(f'xmlns:{name}="urn:{name}"' for name in ("office", "table", "text"))
    with zipfile.ZipFile("day.ods", "w") as book:
        book.writestr("content.xml", f"<office:document {spaces}><table:table>{body}</table:table></office:document>")
    return Path("day.ods")


def ods_row(*cells, attributes=""):
    xml = [cell if "<" in cell else f"<table:table-cell><text:p>{cell}</text:p></table:table-cell>" for cell in cells]
    return f"<table:table-row {attributes}>{''.join(xml)}</table:table-row>"


def test_ods_comments_gaps_and_merged_cells():
    gate = (
        '<table:table-cell table:number-rows-spanned="2"><office:annotation><text:p>check</text:p></office:annotation>'
        "<text:p>B<text:span>1</text:span></text:p></table:table-cell>"
    )
    time = '<table:table-cell office:value-type="time" office:time-value="PT25H30M00S"/>'
    blanks = '<table:table-cell table:number-columns-repeated="16384"/>'
    gap = ods_row(blanks, attributes='table:number-rows-repeated="12000"')
    book = ods(ods_row(*HEADER) + gap + ods_row("A1", "a", "8:00", gate) + ods_row("A2", "a", time) + gap)
    assert flights(book) == [("A1", "arrival", 480, "B1"), ("A2", "arrival", 1530, "B1")]


def test_an_ods_date_that_shows_midnight_has_a_time():
    time = '<table:table-cell office:value-type="date" office:date-value="2025-07-29"><text:p>29.7. 0:00</text:p>'
    assert figures("scheduled", ods(ods_row(*HEADER) + ods_row("A1", "a", time + "</table:table-cell>", "1"))) == [0]


def test_an_ods_formula_may_give_empty_text():
    empty = '<table:table-cell table:formula="of:=T(1)"><text:p/></table:table-cell>'
    assert flights(ods(ods_row(*HEADER) + ods_row("A1", "a", "8:00", empty)), "--gate-count", 1)[0][3] == "1"


def test_cells_that_repeat_past_the_limit_are_refused():
    cell = '<table:table-cell table:number-columns-repeated="16384"><text:p>x</text:p></table:table-cell>'
    book = ods(ods_row(cell, attributes='table:number-rows-repeated="1000000"'))
    assert "1 GiB" in refused("gatesim", "--schedule", book)
