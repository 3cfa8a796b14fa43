# The sample terminal: two piers with 16 gates, as a layout and as a picture in the default legend.
# `make -B` makes both again.

layout.json terminal.png &:
	layoutgen --generate pier --gate-count 16 --seed 1 --picture terminal.png -o layout.json
