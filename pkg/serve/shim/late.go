package shim

import (
	"slices"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/snapshot"
)

// A gap is a time in which harvesters were shown an old root, though the datestamps
// of a newer one had begun. One who came then asks next for changes from a time
// after those datestamps, and would never get them.
type gap struct {
	stamp oai.Time // the first datestamp that was not shown
	until oai.Time // the last moment at which it may not have been
}

// gaps are those that this process knows of, the newest last. A slice is never
// changed once a view holds it.
type gaps []gap

// maxGaps is enough for a year in which every night's copy was late.
const maxGaps = 366

// widen returns the from that also gets what was missed at that time. A repeat is
// better than a loss.
func (known gaps) widen(from oai.Time) oai.Time {
	widened := from
	for _, g := range known {
		if from <= g.until {
			widened = min(widened, g.stamp)
		}
	}
	return widened
}

// following returns the view with what the one before it adds to the store's word on
// when the root arrived, and with the gaps that follow from that.
func (v view) following(previous view) view {
	v.gaps = previous.gaps
	if previous.root != nil && previous.root.Checksum == v.root.Checksum {
		// Copying the same root again, or changing its mode, is no new arrival.
		v.arrived = previous.arrived
		return v
	}
	// A file's time does not show when its folder was renamed into place.
	if previous.read.After(v.arrived) {
		v.arrived = previous.read
	}
	addGap := func(stamp, replaced oai.Time) {
		// The root's build left this many seconds for caches to let go of the root before it.
		allowance := min(v.root.LatestOfAll()-v.root.Due, oai.Time(snapshot.MaxStale/time.Second))
		v.gaps = slices.Concat(v.gaps[max(0, len(v.gaps)+1-maxGaps):], gaps{{stamp: stamp, until: replaced + allowance}})
	}
	if v.root.LateAt(v.arrived) {
		addGap(v.root.LatestOfAll(), oai.TimeOf(v.arrived))
	}
	// Of generations that never came here, nothing says when they were due. If they
	// were in time, no record has a datestamp in this gap.
	if previous.root != nil && v.root.Generation > previous.root.Generation+1 {
		addGap(previous.root.LatestOfAll()+1, oai.TimeOf(previous.read))
	}
	return v
}
