package oai

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
)

// Limits, in bytes, that keep tokens and index files small.
const (
	MaxIdentifier = 1024
	MaxSetSpec    = 255
)

const (
	alphanumeric = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
	unreserved   = alphanumeric + "-_.!~*'()"
)

var (
	isName  = madeOf(unreserved)
	isLocal = madeOf(unreserved + ";/?:@&=+$,%")
)

// madeOf returns a test for strings of one or more of the allowed bytes. It runs
// on every identifier of a build, where a regular expression would show.
func madeOf(allowed string) func(string) bool {
	var table [256]bool
	for _, c := range []byte(allowed) {
		table[c] = true
	}
	return func(s string) bool {
		for i := range len(s) {
			if !table[s[i]] {
				return false
			}
		}
		return s != ""
	}
}

// ValidPrefix reports whether s has the syntax of a metadataPrefix.
func ValidPrefix(s string) bool { return isName(s) }

// ValidSetSpec reports whether s has the syntax of a setSpec.
func ValidSetSpec(s string) bool {
	for part := range strings.SplitSeq(s, ":") {
		if !isName(part) {
			return false
		}
	}
	return true
}

// PublishableSetSpec reports whether s is a setSpec that is short enough to publish.
func PublishableSetSpec(s string) bool { return len(s) <= MaxSetSpec && ValidSetSpec(s) }

// LastSegment returns what follows the last colon of a setSpec, or all of it.
func LastSegment(spec string) string { return spec[strings.LastIndexByte(spec, ':')+1:] }

// Lineage yields a setSpec, then those of its ancestors.
func Lineage(spec string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := len(spec); end > 0 && yield(spec[:end]); {
			end = strings.LastIndexByte(spec[:end], ':')
		}
	}
}

// WithAncestors returns every set that holds a record which is in sets.
func WithAncestors(sets []string) []string {
	var all []string
	for _, spec := range sets {
		all = slices.AppendSeq(all, Lineage(spec))
	}
	slices.Sort(all)
	return slices.Compact(all)
}

// MostSpecific sorts setSpecs in place, and removes repeats and those that a
// descendant implies.
func MostSpecific(specs []string) []string {
	slices.Sort(specs)
	specs = slices.Compact(specs)
	kept := specs[:0]
	for i, spec := range specs {
		later := specs[i+1:]
		if j, _ := slices.BinarySearch(later, spec+":"); j == len(later) || !Within(later[j], spec) {
			kept = append(kept, spec)
		}
	}
	return kept
}

// Within reports whether spec is the set ancestor or one of its descendants.
func Within(spec, ancestor string) bool {
	rest, ok := strings.CutPrefix(spec, ancestor)
	return ok && (rest == "" || rest[0] == ':')
}

// ValidIdentifier reports whether s can be published as an identifier.
func ValidIdentifier(s string) bool { return len(s) <= MaxIdentifier && ValidURI(s) }

// ValidURI reports whether s is an anyURI of XML Schema with no white space or controls.
func ValidURI(s string) bool { return s != "" && xmltext.URI(s) == s }

var oaiIdentifier = regexp.MustCompile(`^oai:([a-zA-Z][a-zA-Z0-9-]*(?:\.[a-zA-Z][a-zA-Z0-9-]*)+):`)

// Namespace returns the repositoryIdentifier that all the identifiers share in
// the oai-identifier scheme, or "" if they do not all fit that scheme.
func Namespace(identifiers iter.Seq[string]) string {
	var match []string
	for identifier := range identifiers {
		if match == nil {
			match = oaiIdentifier.FindStringSubmatch(identifier)
			if match == nil {
				return ""
			}
		}
		if local, ok := strings.CutPrefix(identifier, match[0]); !ok || !isLocal(local) {
			return ""
		}
	}
	if match == nil {
		return ""
	}
	return match[1]
}
