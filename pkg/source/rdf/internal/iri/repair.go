package iri

import (
	"bytes"
	"fmt"
	"strings"

	"oaisnap/pkg/source/rdf"
)

// Forbids reports whether a character must not stand in an IRI.
func Forbids(r rune) bool { return r <= ' ' || strings.ContainsRune("<>\"{}|^`\\", r) }

// AppendEncoded appends a byte in its percent-encoded form.
func AppendEncoded(dst []byte, c byte) []byte { return fmt.Appendf(dst, "%%%02X", c) }

// Plain returns how many leading bytes of b may stand in an IRI as they are.
func Plain(b []byte) int {
	for i, c := range b {
		if forbidden[c] {
			return i
		}
	}
	return len(b)
}

var forbidden = func() (table [256]bool) {
	for c := range table {
		table[c] = Forbids(rune(c))
	}
	return table
}()

// Repair returns a reference that XML or JSON holds as a string, in a form that an IRI
// may have. The notice says what was wrong with it, and is empty if nothing was.
func Repair(written []byte) ([]byte, rdf.Notice) {
	if Plain(written) == len(written) {
		return written, ""
	}
	var notice rdf.Notice
	trimmed := bytes.Trim(written, " \t\r\n")
	if len(trimmed) < len(written) {
		notice = rdf.RepairedPadding
	}
	repaired := make([]byte, 0, len(trimmed))
	for _, c := range trimmed {
		if forbidden[c] {
			repaired = AppendEncoded(repaired, c)
			notice = rdf.RepairedIRI
		} else {
			repaired = append(repaired, c)
		}
	}
	return repaired, notice
}

// KindOf tells what an IRI is in RDF/XML and JSON-LD, once any base is applied. There,
// a fragment alone or the empty reference means something in the same document.
func KindOf(iri []byte) rdf.Kind {
	if len(iri) == 0 || iri[0] == '#' {
		return rdf.LocalIRI
	}
	return rdf.IRI
}
