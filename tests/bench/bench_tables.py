"""How long it takes to read a schedule: beside openpyxl, and for ten times the rows."""

import sys
from pathlib import Path

import openpyxl
from measure import figure, measure

HEADER = ["flight", "type", "time", "gate", "tail", "aircraft"]


def lines(count):
    for flight in range(count):
        minute = flight // 200 * 60 + flight % 2 * 40
        kind = ("arrival", "departure")[flight % 2]
        yield [f"F{flight}", kind, f"{minute // 60}:{minute % 60:02}", flight % 200 // 2 + 1, f"N{flight // 2}", "B738"]


def check(path):
    return measure("gateopt", "--check", "--schedule", path, "--departure-stay", 10).cpu_seconds


for size in (30_000, 300_000):
    Path(f"{size}.csv").write_text("".join(",".join(map(str, line)) + "\n" for line in [HEADER, *lines(size)]))
book = openpyxl.Workbook(write_only=True)
sheet = book.create_sheet()
for line in [HEADER, *lines(30_000)]:
    sheet.append(line)
book.save("day.xlsx")

figure("300,000 rows of CSV, CPU s", plain := check("300000.csv"))
growth = plain / check("30000.csv")
figure("time for ten times the rows", growth, at_most=13)
figure("30,000 rows of .xlsx, CPU s", workbook := check("day.xlsx"))
script = "import openpyxl; list(openpyxl.load_workbook('day.xlsx', read_only=True).active.values)"
peer = measure(sys.executable, "-c", script, repeats=1).cpu_seconds
figure("  over openpyxl, which only reads the cells", workbook / peer, at_most=1)
