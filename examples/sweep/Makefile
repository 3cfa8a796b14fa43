# The study under make. In an empty folder: make -j -f PATH/TO/examples/sweep/Makefile
SHARES = 8
study := $(dir $(lastword $(MAKEFILE_LIST)))study
shares := $(foreach i,$(shell seq $(SHARES)),share-$(i)-of-$(SHARES).jsonl)

report.json: $(shares)
	$(study) merge $(SHARES)

share-%-of-$(SHARES).jsonl: | plan.csv
	$(study) share $* $(SHARES)

plan.csv:
	$(study) prepare
