# A quake and then a tsunami: who is caught, when each building must be left, and where a tower would save most.
# The sample town's wave is made up. For a real place, set the variables:
#
#     make -j MAP=path/to/map HAZARD=arrival.tif QUAKE='--shaking grid.xml' EVACUATION='--shelters shelters.csv'

OUT        ?= out
MAP        ?= ../../maps/town
HAZARD     ?= $(OUT)/arrival.flt
PEOPLE     ?= -starttime 5:46
QUAKE      ?= --pga 0.3 --replications 6
EVACUATION ?=

run    := evacsim $(MAP) --gisini $(OUT)/gisini.txt --damage $(OUT)/damage.csv --hazard $(HAZARD) $(EVACUATION)
inputs := $(OUT)/damage.csv $(HAZARD) $(wildcard $(EVACUATION))

all: $(OUT)/tsunami.html $(OUT)/buildings.csv

$(OUT)/tsunami.html: $(inputs)
	$(run) --suggest 1 --format html -o $@

$(OUT)/buildings.csv: $(inputs)
	$(run) --format buildings -o $@

$(OUT)/damage.csv: $(OUT)/gisini.txt
	quakesim $(MAP) --gisini $< $(QUAKE) --format damage -o $@

$(OUT)/gisini.txt: $(wildcard $(MAP)/*.*) $(OUT)/settings
	gisini-gen $(PEOPLE) $(MAP) -o $@

$(OUT)/arrival.flt: made_up_wave.py $(OUT)/settings
	python3 $< $@

# This file changes only when the variables do, so that other settings also remake the results.
$(OUT)/settings: always
	@mkdir -p $(OUT); echo '$(run) $(PEOPLE) $(QUAKE)' | cmp -s - $@ || echo '$(run) $(PEOPLE) $(QUAKE)' > $@

.PHONY: all always
.DELETE_ON_ERROR:
