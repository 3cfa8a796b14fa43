# Makes six gate plans for one random day, and scores them all on the same days of delays: with fixed gates, and
# with gate changes on the day.
# With the tools on PATH, `make` prints the table of gateopt(1). For another airport, set the variables:
#
#     make clean table LAYOUT=my-layout.json DELAYS=on-time.csv DELAY_FLAGS='--airport MDW' FLIGHTS=100

LAYOUT = ../../maps/terminal/layout.json
FIELD_FLAGS =
DELAYS = delays.csv
DELAY_FLAGS =
FLIGHTS = 60
SEED = 1
DAYS = 500
OUT = build

PLANS = random longest-idle walk-0 walk-15 walk-45 passenger-time
LATE = --delays $(DELAYS) $(DELAY_FLAGS)

.PHONY: table clean
.SECONDARY:
.DELETE_ON_ERROR:

table: $(PLANS:%=$(OUT)/%.json) $(PLANS:%=$(OUT)/%.changing.json)
	@python3 table.py $(PLANS:%=$(OUT)/%.json)

$(OUT)/terminal.field: $(LAYOUT)
	mkdir -p $(OUT)
	pathfield $< $(FIELD_FLAGS) -o $@

$(OUT)/random.csv: $(OUT)/terminal.field
	flightgen --field $< --flights $(FLIGHTS) --seed $(SEED) -o $@

# gatesim gives a flight without a gate the one that has been idle longest.
$(OUT)/longest-idle.csv: $(OUT)/random.csv
	cut -d, -f1-3,5 $< > $@

$(OUT)/walk-%.csv: $(OUT)/random.csv
	gateopt $(OUT)/terminal.field --schedule $< --objective walk --buffer $* --exact --quiet -o $@

$(OUT)/passenger-time.csv: $(OUT)/random.csv $(DELAYS)
	gateopt $(OUT)/terminal.field --schedule $< $(LATE) --quiet -o $@

$(OUT)/%.changing.json: $(OUT)/%.csv $(DELAYS)
	gatesim $(OUT)/terminal.field --schedule $< $(LATE) --model walk --replications $(DAYS) --policy nearest-free --quiet -o $@

$(OUT)/%.json: $(OUT)/%.csv $(DELAYS)
	gatesim $(OUT)/terminal.field --schedule $< $(LATE) --model walk --replications $(DAYS) --quiet -o $@

clean:
	rm -f $(OUT)/terminal.field $(PLANS:%=$(OUT)/%.csv) $(PLANS:%=$(OUT)/%.json) $(PLANS:%=$(OUT)/%.changing.json)
