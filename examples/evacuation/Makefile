# How long a town takes to reach its refuges, against the hour of the quake.
#
#     make -j MAP=path/to/map

MAP     ?= ../../maps/town
MAPDATA ?= $(MAP)/mapdata.txt
HOURS   ?= 00 02 04 06 08 10 12 14 16 18 20 22
FLAGS   ?= --seed 1 --refuges 3
OUT     ?= out

$(OUT)/evacuation.svg: plot.py $(HOURS:%=$(OUT)/report-%.json)
	python3 plot.py $@ $(filter %.json,$^)

include ../hourly/Makefile

# The refuges depend on the map and the seed alone, so one field serves every hour.
$(OUT)/streets.json: $(OUT)/gisini-$(firstword $(HOURS)).txt
	layoutgen --map $(MAP) --gisini $< -o $@

$(OUT)/streets.field: $(OUT)/streets.json
	pathfield $< -o $@

$(OUT)/report-%.json: $(OUT)/streets.field $(OUT)/gisini-%.txt
	crowdsim $< --map $(MAP) --gisini $(OUT)/gisini-$*.txt -o $@

.SECONDARY:
