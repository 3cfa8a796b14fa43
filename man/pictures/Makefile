# The README's pictures of the town.
all: town-0300.svg town-1200.svg

town-%.svg: ../../maps/town/mapdata.txt $(wildcard ../../maps/town/*.bin)
	gisini-gen -starttime $(shell echo $* | sed 's/../&:/') ../../maps/town --refuges 3 --fires 3 --picture $@ -o /dev/null
