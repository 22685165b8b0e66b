package graph

import (
	"encoding/binary"
	"slices"

	"oaisnap/internal/spill"
	"oaisnap/pkg/source/rdf"
)

// An entry of the log is a four-byte length, the subject's name, and its
// statements. Each statement is a predicate, a shape, a value and perhaps a
// language or datatype.
const (
	lengthSize = 4
	minEntry   = 8 // No entry is shorter.
)

// A shape is the object's rdf.Kind, with at most one of these flags.
const (
	hasLang           = 0x10
	hasDatatype       = 0x20
	hasDatatypeNumber = 0x40
	isClassNumber     = 0x80
	kindMask          = 0x0f
)

func entrySize[T string | []byte](entry T) int {
	return lengthSize + (int(entry[0]) | int(entry[1])<<8 | int(entry[2])<<16 | int(entry[3])<<24)
}

// setLength fills in the length of an entry that is otherwise whole.
func setLength(entry []byte) {
	binary.LittleEndian.PutUint32(entry, uint32(len(entry)-lengthSize))
}

// statementsOf returns an entry without its length and name.
func statementsOf(entry []byte) []byte {
	nameSize, n := binary.Uvarint(entry[lengthSize:])
	return entry[lengthSize+n+int(nameSize):]
}

func appendText(dst, text []byte) []byte {
	return append(binary.AppendUvarint(dst, uint64(len(text))), text...)
}

// appendStatement writes a statement whose object has a value. A numbered type, if
// there is one, stands in place of the object's datatype, or else of its value.
func appendStatement(dst []byte, p Predicate, object *rdf.Term, value []byte, numbered *term) []byte {
	dst = binary.AppendUvarint(dst, uint64(p))
	shape := byte(rdf.IRI)
	if object.Kind == rdf.Literal {
		shape = byte(rdf.Literal)
	} else if hasMark(value, blankMark) {
		shape = byte(rdf.Blank)
	}
	switch {
	case len(object.Lang) > 0:
		dst = appendText(append(dst, shape|hasLang), value)
		return appendText(dst, object.Lang)
	case len(object.Datatype) > 0 && numbered != nil:
		dst = appendText(append(dst, shape|hasDatatypeNumber), value)
		return binary.AppendUvarint(dst, uint64(numbered.number))
	case len(object.Datatype) > 0:
		dst = appendText(append(dst, shape|hasDatatype), value)
		return appendText(dst, object.Datatype)
	case numbered != nil:
		return binary.AppendUvarint(append(dst, shape|isClassNumber), uint64(numbered.number))
	default:
		return appendText(append(dst, shape), value)
	}
}

// cutNumber is binary.Uvarint for a string that is known to be well formed.
func cutNumber(s string) (n int, rest string) {
	for i := 0; ; i++ {
		n |= int(s[i]&0x7f) << (7 * i)
		if s[i] < 0x80 {
			return n, s[i+1:]
		}
	}
}

func cutText(s string) (text, rest string) {
	n, s := cutNumber(s)
	return s[:n], s[n:]
}

// cut decodes the first statement of s into st, and returns the rest.
func (st *Statement) cut(s string, types []string) string {
	n, s := cutNumber(s)
	shape := s[0]
	*st = Statement{Predicate: Predicate(n), Kind: rdf.Kind(shape & kindMask)}
	if shape&isClassNumber != 0 {
		n, s = cutNumber(s[1:])
		st.Value = types[n]
		return s
	}
	st.Value, s = cutText(s[1:])
	switch shape &^ kindMask {
	case hasLang:
		st.Lang, s = cutText(s)
	case hasDatatype:
		st.Datatype, s = cutText(s)
	case hasDatatypeNumber:
		n, s = cutNumber(s)
		st.Datatype = types[n]
	}
	return s
}

// appendEntry appends the entry at a position, in one read unless it is long.
func appendEntry(dst []byte, log *spill.File, at Position) ([]byte, error) {
	const guess = 512
	start := len(dst)
	dst = extend(dst, guess)
	if err := log.Read(dst[start:], int64(at)); err != nil {
		return nil, err
	}
	size := entrySize(dst[start:])
	if size <= guess {
		return dst[:start+size], nil
	}
	dst = extend(dst, size-guess)
	return dst, log.Read(dst[start+guess:], int64(at)+guess)
}

func extend(b []byte, n int) []byte { return slices.Grow(b, n)[:len(b)+n] }
