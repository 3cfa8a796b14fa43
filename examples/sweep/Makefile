# The study under make. In an empty folder: make -j -f PATH/TO/examples/sweep/Makefile
SHARDS = 8
study := $(dir $(lastword $(MAKEFILE_LIST)))study
shards := $(foreach i,$(shell seq $(SHARDS)),shard-$(i)-of-$(SHARDS).jsonl)

report.json: $(shards)
	$(study) merge $(SHARDS)

shard-%-of-$(SHARDS).jsonl: | plan.csv
	$(study) shard $* $(SHARDS)

plan.csv:
	$(study) prepare
