package publish

import (
	"bytes"
	"slices"
	"strings"
	"time"

	"oaisnap/pkg/oai"
	"oaisnap/pkg/publish/plan"
	"oaisnap/pkg/publish/previous"
	"oaisnap/pkg/snapshot"
)

// write writes the repositories and the memory and, if a new root is needed, the log, the
// summaries and the list of retired files.
func (w *writer) write() (attempt, error) {
	root := &snapshot.Root{Identity: w.next.Identity}
	home, policy := w.old.Root.Home, w.old.Root.Policy
	if len(w.next.Home.HTML) > 0 {
		home, policy = w.replaceText(home, snapshot.HomeKind, w.next.Home.HTML), w.next.Home.Policy
	}
	sets := map[string][]snapshot.Set{}
	for _, next := range w.next.Repositories {
		rw := &repositoryWriter{writer: w, before: w.old.Repository(next.Feed), after: next, plan: next.Plan}
		content, listed, err := rw.writeContent()
		if err != nil {
			return attempt{}, err
		}
		sets[next.Feed] = listed
		content.Home, content.Policy = home, policy
		if next.Feed != "" {
			root.Feeds = append(root.Feeds, snapshot.Feed{Name: next.Feed, Content: content})
			continue
		}
		root.Content = content
		root.Memory, err = w.writeMemory(&rw.plan)
		if err != nil {
			return attempt{}, err
		}
	}

	changed := !bytes.Equal(substance(root), substance(w.old.Root)) || w.output.lostCount() > 0
	// Only a swap makes it safe to delete a rival's files.
	purges := w.options.Purge && len(w.inventory.unneeded()) > 0
	// A copy always needs a root. It must be one with no due date, since every upload
	// gives it a new time of arrival.
	if !changed && !purges && !w.options.Copy {
		return attempt{}, nil
	}
	root.Generation = w.generation
	root.Published = oai.TimeOf(w.options.Now())
	if w.result.Stamp != 0 {
		root.Due = w.result.Stamp - oai.Time(w.options.Window/time.Second)
	}

	logged := w.next.Logged
	logged.Generation = root.Generation
	logged.Published = root.Published
	logged.Run = w.name
	logged.Stamp = w.result.Stamp
	log := append(snapshot.Log{logged}, w.old.Log[:min(len(w.old.Log), snapshot.MaxPublishes-1)]...)
	root.Log = w.replaceText(w.old.Root.Log, snapshot.LogKind, log.Encode())
	summarize := func(feed string) snapshot.Stored {
		view, _ := root.Feed(feed)
		return w.replaceText(w.old.Repository(feed).Root.Summary, snapshot.SummaryKind.In(feed), view.Summarize(sets[feed], log).Encode())
	}
	root.Summary = summarize("")
	for i := range root.Feeds {
		root.Feeds[i].Summary = summarize(root.Feeds[i].Name)
	}

	retired := namesOutside(w.opened, w.used)
	root.Retired = slices.Clone(w.inventory.retired)
	if len(retired) > 0 && !w.options.Purge {
		list := w.replaceText(snapshot.Stored{}, snapshot.RetiredKind, []byte(strings.Join(retired, "\n")+"\n"))
		root.Retired = append(root.Retired, snapshot.Retired{At: root.Published, List: list.Files[0]})
	}
	return attempt{root: root, used: w.used, retired: retired}, w.ctx.Err()
}

// substance encodes what the same catalogue leaves the same in a root.
func substance(root *snapshot.Root) []byte {
	same := snapshot.Root{Identity: root.Identity, Content: root.Content, Memory: root.Memory}
	for _, feed := range root.Feeds {
		same.Feeds = append(same.Feeds, snapshot.Feed{Name: feed.Name, Content: feed.Content})
	}
	return same.Encode()
}

// writeMemory writes what later builds remember, given the main repository's plan.
func (w *writer) writeMemory(main *plan.Plan) (_ snapshot.Memory, err error) {
	memory := w.old.Root.Memory
	memory.Properties = main.Batch.Properties
	memory.Settings = w.next.Settings
	if main.Batch.Scope.Everywhere {
		memory.Version = snapshot.MemoryVersion
	}

	memory.Withheld, err = w.table(snapshot.NotesKind, memory.Withheld).editNotes(hashed(&memory, w.next.Notes))
	if err != nil {
		return memory, previous.LostHistory(err)
	}
	memory.Objects, err = w.writeObjects(main)
	if err != nil {
		return memory, err
	}
	resources := w.table(snapshot.NotesKind, memory.Resources)
	write := resources.editNotes
	if main.Batch.Scope.Everywhere {
		write = resources.replaceNotes
	}
	memory.Resources, err = write(hashed(&memory, w.next.Resources))
	return memory, previous.LostPages(err)
}

func hashed(memory *snapshot.Memory, byName map[string]string) []snapshot.Note {
	notes := make([]snapshot.Note, 0, len(byName))
	for name, text := range byName {
		notes = append(notes, snapshot.Note{Key: memory.Hash(name), Text: text})
	}
	return notes
}

// writeObjects indexes the objects that get a new identifier. Once any file is lost the
// plan is complete, and the index is made again from it.
func (w *writer) writeObjects(main *plan.Plan) (snapshot.Table, error) {
	memory := &w.old.Root.Memory
	afresh := w.output.lostCount() > 0 || w.old.NeedsUpgrade()
	notes := make([]snapshot.Note, 0, len(main.Changes))
	for i := range main.Changes {
		c := &main.Changes[i]
		e := c.Entry(0)
		if e.IRI != "" && e.IRI != e.Identifier && (afresh || c.Old == nil || c.Old.IRI != e.IRI) {
			notes = append(notes, snapshot.Note{Key: memory.Hash(e.IRI), Text: e.Identifier})
		}
	}
	objects := w.table(snapshot.NotesKind, memory.Objects)
	if afresh {
		return objects.replaceNotes(notes)
	}
	table, err := objects.editNotes(notes)
	if snapshot.IsLost(err) {
		w.output.noteLost(memory.Objects[0].Stored)
	}
	return table, err
}
