package oai

import (
	"encoding/base64"
	"fmt"
	"hash/crc32"
	"strconv"
	"strings"
)

// Token is a resumption token. It names a place by key, not by position, and
// changes only ever move records to the end of a list, so it continues
// correctly on every later snapshot of the same history.
type Token struct {
	Verb   Verb
	Prefix string
	Set    string
	Latest Time // the until argument
	After  Key  // the last item sent

	// These two are zero in the token of a stored page.
	Cursor     int   // how many items were sent
	Generation int64 // of the snapshot that answered; no older one may continue

	// Identity is that of the snapshot that answered. It is empty in the token of
	// a stored page or of a root with none, and then the fields below are not sent.
	Identity  string
	Published Time // when that snapshot was published
	Earliest  Time // the from argument, for the log: After is past it
}

// The version at the start of a token says which fields it has. The page for browsers reads
// them too, so a change here needs one in templates/web/token.js.
const (
	withoutIdentity = "1"
	withIdentity    = "2"
)

// maxCount keeps sums of a token's numbers from overflowing.
const maxCount = 1 << 50

var tokenEncoding = base64.RawURLEncoding.Strict()

// String spells the token in characters that need no escaping in a URL or in
// XML. A checksum tells a mangled token from another valid one.
func (t Token) String() string {
	version := withoutIdentity
	fields := make([]string, 0, 11)
	if t.Identity != "" {
		version = withIdentity
		fields = append(fields, t.Identity, base36(t.Published), base36(t.Earliest))
	}
	fields = append(fields, base36(t.Generation), base36(t.Cursor), base36(t.Latest), base36(t.After.Stamp))
	fields = append(fields, string(t.Verb), t.Prefix, t.Set, t.After.Name)
	text := []byte(strings.Join(fields, " "))
	return fmt.Sprintf("%s.%s.%08x", version, tokenEncoding.EncodeToString(text), crc32.ChecksumIEEE(text))
}

func base36[N ~int | ~int64](n N) string { return strconv.FormatInt(int64(n), 36) }

// ParseToken reads a token that was sent with the given verb. Its error is
// badResumptionToken.
func ParseToken(verb Verb, s string) (Token, error) {
	// Whatever fails to parse leaves a token that is spelled otherwise, which the
	// comparison at the end finds.
	version, rest, _ := strings.Cut(s, ".")
	encoded, _, _ := strings.Cut(rest, ".")
	text, _ := tokenEncoding.DecodeString(encoded)
	rest = string(text)
	word := func() (next string) {
		next, rest, _ = strings.Cut(rest, " ")
		return next
	}
	number := func() int64 {
		n, _ := strconv.ParseInt(word(), 36, 64)
		return min(max(n, -maxCount), maxCount)
	}

	t := Token{Verb: verb}
	if version == withIdentity {
		t.Identity = word()
		t.Published = Time(number())
		t.Earliest = Time(number())
	}
	t.Generation = max(number(), 0)
	t.Cursor = int(max(number(), 0))
	t.Latest = Time(number())
	t.After.Stamp = Time(number())
	word() // The verb must be the one that was given.
	t.Prefix = word()
	t.Set = word()
	t.After.Name = rest

	if t.String() != s {
		return Token{}, Errorf(BadResumptionToken, "This is not a token that the repository issued for %s.", verb)
	}
	return t, nil
}
