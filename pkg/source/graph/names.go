package graph

import (
	"strconv"
	"strings"
)

// A node's name is its IRI, unless the node means something only within one
// document. Its name is then a mark, the document's number, a colon, and the
// label or IRI as written. No IRI can hold either mark.
const (
	blankMark = '\x00'
	localMark = '\x01'
)

func appendScopedName(dst []byte, mark byte, document int, written []byte) []byte {
	dst = append(dst, mark)
	dst = strconv.AppendInt(dst, int64(document), 10)
	dst = append(dst, ':')
	return append(dst, written...)
}

// splitScopedName undoes appendScopedName.
func splitScopedName(name string) (document int, written string) {
	number, written, _ := strings.Cut(name[1:], ":")
	document, _ = strconv.Atoi(number)
	return document, written
}

func hasMark[T string | []byte](name T, mark byte) bool { return len(name) > 0 && name[0] == mark }

// iriOf returns the IRI that a name stands for, or "" for a blank node.
func iriOf(name string) string {
	switch {
	case hasMark(name, blankMark):
		return ""
	case hasMark(name, localMark):
		_, written := splitScopedName(name)
		return written
	}
	return name
}
