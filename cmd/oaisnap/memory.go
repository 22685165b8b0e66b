package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"

	"github.com/spf13/cobra"
)

// paceGarbageCollection is for the commands that read dumps. Their heap is large, lasts and
// has few pointers, so it need not double between collections, as Go's would. It also spares
// a takedown the many collections that Go makes of a small heap.
func paceGarbageCollection(*cobra.Command, []string) {
	if os.Getenv("GOGC") == "" {
		limitGarbage(struct{}{})
	}
}

// limitGarbage lets the heap grow by 64 MiB or a tenth, whichever is more, and
// runs again after the next collection.
func limitGarbage(struct{}) {
	const slack, smallestHeap = 64 << 20, 16 << 20
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	heap := max(live[0].Value.Uint64(), smallestHeap)
	debug.SetGCPercent(max(int(100*slack/heap), 10))
	runtime.AddCleanup(new(*byte), limitGarbage, struct{}{})
}
