# Deaths, trapped people, people cut off and the time to evacuate, against the hour of the quake.
#
#     make -j MAP=path/to/map QUAKE='--pga 0.4' EVACUATION='--shelters shelters.csv'

MAP          ?= ../../maps/town
MAPDATA      ?= $(MAP)/mapdata.txt
HOURS        ?= 00 02 04 06 08 10 12 14 16 18 20 22
FLAGS        ?= --seed 1 --refuges 8
QUAKE        ?= --pga 0.6
REPLICATIONS ?= 100
EVACUATION   ?=
OUT          ?= out

$(OUT)/evacuation.svg: plot.py $(HOURS:%=$(OUT)/quake-%.json) $(HOURS:%=$(OUT)/evacuation-%.json)
	python3 plot.py $@ $(filter %.json,$^)

more_settings := $(QUAKE) $(REPLICATIONS) $(EVACUATION)
include ../hourly/Makefile

# The seed is the same, so every hour has the same quakes, and only the people differ.
quakes = quakesim $(MAP) --gisini $< $(QUAKE) --replications $(REPLICATIONS)

$(OUT)/quake-%.json: $(OUT)/gisini-%.txt
	$(quakes) -o $@

$(OUT)/damage-%.csv: $(OUT)/gisini-%.txt
	$(quakes) --format damage -o $@

$(OUT)/evacuation-%.json: $(OUT)/gisini-%.txt $(OUT)/damage-%.csv $(wildcard $(EVACUATION))
	evacsim $(MAP) --gisini $< --damage $(OUT)/damage-$*.csv $(EVACUATION) -o $@

.SECONDARY:
