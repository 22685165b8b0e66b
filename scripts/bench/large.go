package main

import (
	"context"
	"errors"
	"slices"
	"strconv"

	"oaisnap/internal/testing/sample"
)

// linear is the target for the large catalogue beside the small one.
func (b *bench) linear() target { return target{most: 1.2 * float64(b.scale), memory: memoryTarget} }

// large measures the large catalogue: its nights beside the small one's, and what
// costs only what it changes beside its own quiet night.
func (b *bench) large(ctx context.Context) error {
	if !b.wants("large") {
		return nil
	}
	const dump, part = "large.ttl", "part.ttl"
	const updated = 100
	defer b.remove(dump, edited(dump), part)
	n := b.records * b.scale
	err := errors.Join(
		b.generate(ctx, dump, n),
		b.generate(ctx, edited(dump), n, "--edit", "0.01"),
		b.generate(ctx, part, n, "--edit", strconv.Itoa(updated), "--only-edited"),
	)
	if err != nil {
		return err
	}
	diff := func(program, out string) trial { return b.timed(ctx, program, "diff", out, edited(dump)) }
	// A system may evict one program's files while the other builds, and reading them back outlasts a
	// takedown. So each takes another record down first.
	withdraw := func(program, out string) trial {
		of := func(record int) trial {
			return b.timed(ctx, program, "withdraw", out, sample.Identifier(record), "--quiet")
		}
		return func() (figure, error) {
			if _, err := of(n / 3)(); err != nil {
				return figure{}, err
			}
			return of(n / 2)()
		}
	}
	// The update comes before the edited night, which would leave it nothing to change.
	builds := slices.Insert(b.nights(ctx, dump), 2, diff, b.rebuild(ctx, part, "--update"))
	var smallNights []trial
	for _, night := range b.nights(ctx, turtleDump) {
		smallNights = append(smallNights, night(b.oaisnap, snapshot))
	}
	f, err := b.besideRelease("builds of "+records(n), append(builds, withdraw), smallNights...)
	if err != nil {
		return err
	}
	first, quiet, compared, update, usual, withdrawn, small := f[0], f[1], f[2], f[3], f[4], f[5], f[6:]

	linear := b.linear()
	b.table.add(row{"First build of " + records(n), "s", first, small[0], records(b.records), linear})
	b.table.add(row{"Their quiet night", "s", quiet, small[1], records(b.records), linear})
	b.table.add(row{"Their night that edits 1 %", "s", usual, small[2], records(b.records), linear})
	b.table.add(row{"Diff of that night", "s", compared, quiet, "quiet night", target{most: 1.5}})
	b.table.add(row{"Update of " + records(updated), "s", update, quiet, "quiet night", target{most: 1.0 / 8}})
	b.table.add(row{"Withdrawal of one record", "s", withdrawn, quiet, "quiet night", target{most: 1.0 / 50, memory: 100e6}})
	return nil
}
