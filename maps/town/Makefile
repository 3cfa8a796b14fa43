# The command that made this town. Its IDs are those that Nishimura's example mapdata.txt names.
node.bin road.bin building.bin &:
	mapgen --buildings 400 --seed 1 --building-ids 431,323,334 --road-ids 60,648,354 --overwrite -o .
