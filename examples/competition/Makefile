# Ten scenarios like an official one, and a table of how hard each is.
#
#     make -j MAP=rcrs-server/maps/sakae
#
# MAP holds map/ and config/, as in rcrs-server. Without it, a sample is made of maps/town.

OUT   ?= out
MAP   ?= $(OUT)/sample
LIKE  ?= $(firstword $(wildcard $(MAP)/scenario.xml) $(MAP)/map/scenario.xml)
SEEDS ?= 1 2 3 4 5 6 7 8 9 10
FLAGS ?= -starttime 5:46

here     := $(dir $(lastword $(MAKEFILE_LIST)))
generate := gisini-gen --quiet $(MAP) --like $(LIKE) $(FLAGS)
sources  := $(LIKE) $(wildcard $(MAP)/*.* $(MAP)/map/* $(MAP)/config/*.cfg $(MAP)/../config/*.cfg) $(OUT)/command

all: $(SEEDS:%=$(OUT)/scenario-%.xml) $(OUT)/difficulty.csv

$(OUT)/scenario-%.xml: $(sources)
	$(generate) --seed $* -o $@

$(OUT)/summary-%.json: $(sources)
	$(generate) --seed $* -o $@

$(OUT)/difficulty.csv: $(SEEDS:%=$(OUT)/summary-%.json)
	python3 $(here)difficulty.py $^ > $@

# This file changes only when the variables do, so that other flags also remake the set.
$(OUT)/command: always
	@mkdir -p $(OUT); echo '$(generate) $(SEEDS)' | cmp -s - $@ || echo '$(generate) $(SEEDS)' > $@

$(OUT)/sample/map/scenario.xml:
	mapconv --quiet $(here)../../maps/town $(OUT)/sample --server-config $(here)config --overwrite
	gisini-gen --quiet -starttime 5:46 $(OUT)/sample --civilians 200 --refuges 3 --hydrants 10 -o $@

.PHONY: all always
.DELETE_ON_ERROR:
