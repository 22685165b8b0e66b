package restrict

import (
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Scope is what a restriction keeps back. It is stored, so its words must never change.
type Scope string

// Whole is the scope of the thing itself.
const Whole Scope = ""

const (
	dropScope = "drop:"
	feedScope = "feed:"
)

// FeedScope is a record's place in a feed.
func FeedScope(name string) Scope { return Scope(feedScope + name) }

// causeKind is a row of the table in the package's comment, by the letter that stands for it in notes.
type causeKind byte

const (
	named       causeKind = 'n'
	withdrawn   causeKind = 'w'
	marked      causeKind = 'm'
	unmarked    causeKind = 'u'
	conditional causeKind = 'c'
	part        causeKind = 'p'
	member      causeKind = 's'
	newcomer    causeKind = 'r'
	// untold is what a note of release 0.2.0 has for causes that the data could lift. Its
	// holder is their number.
	untold causeKind = 'o'
)

// reach says which parts a restriction passes to.
type reach byte

const (
	allParts      reach = 'a'
	unmarkedParts reach = 'u' // those with no value of the cause's property
	noParts       reach = 'n'
)

// restriction is what is kept back of a thing, and why.
type restriction struct {
	scope Scope
	kind  causeKind
	reach reach
	// unknown says that it began with a marking that no rule names.
	unknown  bool
	property string // whose values made it, or can lift it
	holder   uint64 // the digest of the whole, or of the thing that has those values
}

// way returns what restrictions have in common that differ only in their holders.
func (r restriction) way() restriction {
	r.holder = 0
	return r
}

// remembered is a restriction as a note has it.
type remembered struct {
	restriction
	// marks are the values that stood while it held, and so cannot lift it. For an
	// excused one they are the values that the operator saw.
	marks uint64
	// excused says that the operator has let the thing go in spite of it.
	excused bool
	// forDoubles says that this excuse is not for the thing, but for the doubles that borrow its note.
	forDoubles bool
	// orphaned says that its holder had already ceased to make it.
	orphaned bool
	doubted  bool // as in [inForce]
}

// forAPerson returns a takedown, which is silent, as a restriction that is held and told of. It is for a thing that
// may not be the one that was taken down.
func (r remembered) forAPerson() remembered {
	if r.kind == withdrawn && !r.excused {
		r.restriction = namedRestriction
	}
	return r
}

// note is what a snapshot remembers under one name. The tree is public and notes stand in it
// in clear, so they hold only fixed letters, hashes and the names of properties and feeds.
//
// The names are those of [index.Name], and a few that start with a capital letter, as no key does:
//
//	KEY             the restrictions of the thing whose identity this is, and whether links to it are left out
//	Also KEY        the restrictions of the one object that has this name in any way
//	Also Other KEY  the same for an identifier of a thing that is no object, such as an agent or a series
//	Also Called KEY the same for a title or a page, which tells no thing again, but by which parts may call an absent whole
//	Rights KEY      the strictness of a file's own rights statement
//	Matched RULE    the rule has matched something
//	Looks           the restrictions that a new record gets if it looks like their things
//	Traits          the same, by the very values that a whole build found on nothing published
//	Rules           the restrictions that a new record gets if one of the rules is lost
//	Expected        the names that rules withhold, and that nothing has had yet
type note struct {
	hidesLinks   bool
	isThumbnail  bool   // The links are hidden only for a thumbnail, which may turn out to be a placeholder.
	mainFileOf   uint64 // the digest of a thing that hides the links, and has this as its main file or its manifest, or was withdrawn with it
	restrictions []remembered
}

const (
	// present is the note under a name that says all by itself.
	present = "yes"
	// thingsName is present once any thing is remembered. Until then, no build need ask about every name.
	thingsName   = "Things"
	looksName    = "Looks"
	traitsName   = "Traits"
	rulesName    = "Rules"
	expectedName = "Expected"
	aliasPrefix  = "Also "
)

// aliasName keeps objects apart from other things, since a catalogue may number its records and its agents alike.
func aliasName(key string, ofObject bool) string {
	if ofObject {
		return aliasPrefix + key
	}
	return aliasPrefix + "Other " + key
}

func calledName(key string) string { return aliasPrefix + "Called " + key }

func matchedName(rule string) string { return "Matched " + rule }

// restrictsWhole reports whether a note keeps its whole thing back.
func (n note) restrictsWhole() bool {
	return slices.ContainsFunc(n.restrictions, func(r remembered) bool { return r.scope == Whole && !r.excused })
}

func (n note) asSet() map[remembered]bool {
	set := map[remembered]bool{}
	for _, r := range n.restrictions {
		set[r] = true
	}
	return set
}

// hidesAll reports whether links to the note's name are left out, for either reason.
func (n note) hidesAll() bool { return n.hidesLinks || n.restrictsWhole() }

// The words of a note that need no fields. Release 0.2.0 wrote them too.
const (
	hidesLinksWord = "name"
	namedWord      = "rule"
	withdrawnWord  = "withdrawn"
)

const (
	thumbnailWord = "thumbnail" // stands for isThumbnail
	mainFileWord  = "main:"     // and a number in hex stand for mainFileOf
)

var (
	namedRestriction     = restriction{kind: named, reach: allParts}
	withdrawnRestriction = restriction{kind: withdrawn, reach: allParts}
)

// String returns the same words for the same note, with spaces between them.
func (n note) String() string {
	var words []string
	if n.hidesLinks {
		words = append(words, hidesLinksWord)
	}
	if n.mainFileOf != 0 {
		words = append(words, mainFileWord+strconv.FormatUint(n.mainFileOf, 16))
	}
	if n.isThumbnail {
		words = append(words, thumbnailWord)
	}
	for _, r := range n.restrictions {
		words = append(words, r.String())
	}
	slices.Sort(words)
	return strings.Join(slices.Compact(words), " ")
}

func (r remembered) String() string {
	switch r {
	case remembered{restriction: namedRestriction}:
		return namedWord
	case remembered{restriction: withdrawnRestriction}:
		return withdrawnWord
	}
	letters := []byte{byte(r.kind), byte(r.reach)}
	if r.unknown {
		letters = append(letters, '?')
	}
	if r.excused {
		letters = append(letters, '!')
	}
	if r.forDoubles {
		letters = append(letters, '=')
	}
	if r.orphaned {
		letters = append(letters, '-')
	}
	if r.doubted {
		letters = append(letters, '~')
	}
	return fmt.Sprintf("%s,%x,%x,%s,%s", letters, r.holder, r.marks, url.QueryEscape(r.property), url.QueryEscape(string(r.scope)))
}

func parseNote(text string) (n note) {
	if count, found := strings.CutPrefix(text, "causes "); found {
		causes, err := strconv.ParseUint(count, 10, 64)
		if err == nil {
			return note{restrictions: []remembered{{restriction: restriction{kind: untold, reach: allParts, holder: causes}}}}
		}
	}
	for word := range strings.FieldsSeq(text) {
		switch digest, isMainFile := strings.CutPrefix(word, mainFileWord); {
		case word == hidesLinksWord:
			n.hidesLinks = true
		case word == thumbnailWord:
			n.isThumbnail = true
		case isMainFile:
			n.mainFileOf, _ = strconv.ParseUint(digest, 16, 64) // The links stay hidden without it.
		default:
			n.restrictions = append(n.restrictions, parseRestriction(word))
		}
	}
	return n
}

// parseRestriction reads what String wrote. A word that it cannot read keeps its thing back.
func parseRestriction(word string) remembered {
	if word == withdrawnWord {
		return remembered{restriction: withdrawnRestriction}
	}
	fields := strings.Split(word, ",")
	if len(fields) != 5 || len(fields[0]) < 2 {
		return remembered{restriction: namedRestriction}
	}
	// A field that fails to parse shows in the comparison below.
	var r remembered
	letters := fields[0]
	r.kind = causeKind(letters[0])
	r.reach = reach(letters[1])
	r.unknown = strings.Contains(letters, "?")
	r.excused = strings.Contains(letters, "!")
	r.forDoubles = strings.Contains(letters, "=")
	r.orphaned = strings.Contains(letters, "-")
	r.doubted = strings.Contains(letters, "~")
	r.holder, _ = strconv.ParseUint(fields[1], 16, 64)
	r.marks, _ = strconv.ParseUint(fields[2], 16, 64)
	r.property, _ = url.QueryUnescape(fields[3])
	scope, _ := url.QueryUnescape(fields[4])
	r.scope = Scope(scope)
	if r.String() != word {
		return remembered{restriction: namedRestriction}
	}
	return r
}
