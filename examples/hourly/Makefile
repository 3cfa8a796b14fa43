# A scenario for each hour of the day. Only what is out of date is made again.
#
#     make -j MAP=path/to/map

MAP     ?= ../../maps/town
MAPDATA ?= $(MAP)/mapdata.txt
HOURS   ?= 00 01 02 03 04 05 06 07 08 09 10 11 12 13 14 15 16 17 18 19 20 21 22 23
FLAGS   ?= --seed 1
OUT     ?= out

map_files := $(wildcard $(MAP)/*.bin $(MAP)/map.gml)
settings  := $(strip $(MAP) $(MAPDATA) $(FLAGS) $(more_settings))

all: $(HOURS:%=$(OUT)/gisini-%.txt)

$(OUT)/gisini-%.txt: $(MAPDATA) $(map_files) $(OUT)/settings
	gisini-gen -starttime $*:00 $(MAP) --mapdata $(MAPDATA) $(FLAGS) -o $@

# This file changes only when the variables do, so that other flags also remake the scenarios.
ifneq ($(settings),$(file <$(OUT)/settings))
.PHONY: $(OUT)/settings
endif
$(OUT)/settings: | $(OUT)
	$(file >$@,$(settings))

$(OUT):
	mkdir -p $@

.PHONY: all
