package build

// AsIfLarge runs builds with the graph on disk, the spool packed, and room for
// only a few recent records.
func AsIfLarge(do func()) {
	graph, spool, recent := graphInMemory, spoolUnpacked, recentSize
	defer func() { graphInMemory, spoolUnpacked, recentSize = graph, spool, recent }()
	graphInMemory, spoolUnpacked, recentSize = 0, 0, 10_000
	do()
}
