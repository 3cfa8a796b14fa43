"""quakesim on a city, beside gisini-gen placing its people."""

from pathlib import Path

from measure import figure, measure

measure("mapgen", "--buildings", 10**5, "-o", "city", repeats=1)
Path("city/mapdata.txt").write_text("civilian_num 1000000\n")
placing = measure("gisini-gen", "-starttime", "5:46", "city", "-o", "gisini.txt")
command = ["quakesim", "city", "--gisini", "gisini.txt", "--pga", 0.6, "--threads", 1]
one = measure(*command, "--replications", 1)
many = measure(*command, "--replications", 51, repeats=1)
each = (many.cpu_seconds - one.cpu_seconds) / 50
figure("a replication for 100,000 buildings and a million people, CPU s", each)
figure("  over gisini-gen placing them", each / placing.cpu_seconds, at_most=1)
figure("  a whole run of one, with reading its files, over the same", one.cpu_seconds / placing.cpu_seconds)
figure("  memory, MB", many.megabytes, at_most=500)
