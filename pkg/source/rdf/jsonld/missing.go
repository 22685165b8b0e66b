package jsonld

import (
	"cmp"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// MissingContexts is the error for input that needs contexts which were not given. It has
// the name of a dump that uses each, by URL. The decoder has read on, to find them all.
type MissingContexts map[string]string

// maxMissing is how many missing contexts are noted. Only a fault gives each record its own.
const maxMissing = 50

// Merge adds the contexts that other dumps lack.
func (m MissingContexts) Merge(other MissingContexts) {
	for url, dump := range other {
		m.add(url, dump)
	}
}

func (m MissingContexts) add(url, dump string) {
	if known, found := m[url]; found && dump < known || !found && len(m) < maxMissing {
		m[url] = dump
	}
}

var (
	// plainURL fits the URLs that are safe to print between a shell's single quotes.
	plainURL  = regexp.MustCompile(`^https?://[!#-&(-Z_a-z~]+$`)
	notInName = regexp.MustCompile(`[^A-Za-z0-9]+`)
)

func (m MissingContexts) Error() string {
	var uses, commands, settings strings.Builder
	taken := map[string]bool{}
	for _, url := range slices.Sorted(maps.Keys(m)) {
		_, rest, _ := strings.Cut(url, ":")
		name := cmp.Or(strings.Trim(notInName.ReplaceAllString(rest, "-"), "-"), "context")
		for name = name[:min(len(name), 80)]; taken[name]; {
			name += "_"
		}
		taken[name] = true
		file := "contexts/" + name + ".json"

		fmt.Fprintf(&uses, "  %.500q in %s\n", url, m[url])
		if len(url) <= 500 && plainURL.MatchString(url) {
			fmt.Fprintf(&commands, "  curl -fL --create-dirs -H 'Accept: application/ld+json' -o %s '%s'\n", file, url)
		}
		fmt.Fprintf(&settings, "\n    %.500q: %s", url, file)
	}
	if len(m) == maxMissing {
		uses.WriteString("  and maybe more\n")
	}
	return "these JSON-LD contexts are unknown, and oaisnap never fetches one:\n" + uses.String() +
		"Save each as a file, outside the folders of your dumps:\n" + commands.String() +
		"Then name the files in oaisnap.yaml:\n  contexts:" + settings.String()
}
