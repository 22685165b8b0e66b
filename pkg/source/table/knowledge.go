package table

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.yaml.in/yaml/v3"
	languages "golang.org/x/text/language"

	"oaisnap/pkg/edm"
	"oaisnap/templates"
)

// knowledge is templates/headings.yaml, which explains each part.
type knowledge struct {
	Prefix                string
	Terms                 map[string]pattern
	OnlyWithPrefix        pattern `yaml:"only_with_prefix"`
	Lists, Prose          pattern
	IDs                   []pattern
	Parent, Empty, Rights pattern
	NotRights             pattern `yaml:"not_rights"`
	ClaimsRights          pattern `yaml:"claims_rights"`
	NamesALicence         pattern `yaml:"names_a_licence"`
	ClaimsNothing         pattern `yaml:"claims_nothing"`
	Names                 pattern
	NamesAHolder          pattern `yaml:"names_a_holder"`
	StartsACredit         pattern `yaml:"starts_a_credit"`
	LimitsUse             pattern `yaml:"limits_use"`
	Access                struct {
		SaysOpen         pattern `yaml:"says_open"`
		SaysClosed       pattern `yaml:"says_closed"`
		SaysToWhom       pattern `yaml:"says_to_whom"`
		SaysWhich        pattern `yaml:"says_which"`
		MaySayOpen       pattern `yaml:"may_say_open"`
		NamesAThing      pattern `yaml:"names_a_thing"`
		MaySayWhich      pattern `yaml:"may_say_which"`
		OnlySoundsSo     pattern `yaml:"only_sounds_so"`
		MayBeAFact       pattern `yaml:"may_be_a_fact"`
		AsksForATick     pattern `yaml:"asks_for_a_tick"`
		Negated, Affirms pattern
		Yes, No          pattern
		StartsWithNo     pattern `yaml:"starts_with_no"`
		Fact             pattern
		Unknown, Off     pattern
		Open, Finished   pattern
		Closed, Hint     string
		Denial, Showing  string
	}
	Systems []system

	parts  *regexp.Regexp // of a heading: its prefix, its name and its language
	hint   *regexp.Regexp // at the end of a heading's words
	closed *regexp.Regexp // Its first group is the closed words that a cell starts with.

	denies, deniesShowing *regexp.Regexp // in a heading's words
}

// system is a program whose spreadsheets have headings of their own.
type system struct {
	Name       string
	Marks      [][]string
	ID, Parent pattern
	Split      string
	Strip      struct{ Mark, Match string }
	Columns    []struct {
		Heading                      pattern
		Property, From, Split, Match string
	}
}

// pattern fits whole texts, in any letter case. The zero value fits none.
type pattern struct{ whole *regexp.Regexp }

func (p *pattern) UnmarshalText(text []byte) (err error) {
	p.whole, err = regexp.Compile(`(?i)^(?:` + string(text) + `)$`)
	return err
}

func (p pattern) fits(text string) bool { return p.whole != nil && p.whole.MatchString(text) }

var known = sync.OnceValue(func() *knowledge {
	k := &knowledge{}
	if err := yaml.Unmarshal(templates.Headings, k); err != nil {
		panic(err) // The file is built in.
	}
	k.parts = regexp.MustCompile(`(?is)^(?P<prefix>` + k.Prefix + `)?(?P<name>.*?)(\[(?P<language>[\w*-]*)\])?$`)
	k.closed = regexp.MustCompile(`(?i)^(\PL*(?:` + k.Access.Closed + `))(?:$|[^\pL\pN])`)
	k.hint = regexp.MustCompile(`(?i)( (` + k.Access.Hint + `))+$`)
	k.denies = regexp.MustCompile(`(?i)(^| )(` + k.Access.Denial + `)( |$)`)
	k.deniesShowing = regexp.MustCompile(`(?i)(^no|(^| )(` + k.Access.Denial + `)) (.* )?(` + k.Access.Showing + `)( |$)`)
	return k
})

// term returns the property that a heading is a name of, or "", and the language that it gives.
func (k *knowledge) term(heading string) (property, language string) {
	m := k.parts.FindStringSubmatch(heading)
	prefix := strings.ToLower(m[k.parts.SubexpIndex("prefix")])
	name := strings.Join(strings.FieldsFunc(m[k.parts.SubexpIndex("name")], func(r rune) bool { return !unicode.IsLetter(r) }), "")
	if bracket := m[k.parts.SubexpIndex("language")]; bracket != "" && bracket != "*" {
		// Many short words, such as "old", are also the code of a rare language. Those have no code of two letters.
		tag, err := languages.Parse(bracket)
		if base, _ := tag.Base(); err != nil || len(base.String()) != 2 {
			return "", ""
		}
		language = edm.LanguageTag(bracket)
	}
	if prefix == "" && k.OnlyWithPrefix.fits(name) {
		return "", ""
	}
	for property, names := range k.Terms {
		if names.fits(name) {
			return property, language
		}
	}
	for _, class := range []*edm.Class{edm.ProvidedCHO, edm.Aggregation} {
		for p := range class.Properties() {
			vocabulary, local, _ := strings.Cut(p.String(), ":")
			if strings.EqualFold(local, name) && (vocabulary == "edm") == strings.HasPrefix(prefix, "edm") && vocabulary != "owl" {
				return p.String(), language
			}
		}
	}
	return "", ""
}

// systemOf returns the first system that some columns have the marks of, or one that says nothing.
func (k *knowledge) systemOf(columns []*column) *system {
	isMissing := func(mark string) bool {
		whole := regexp.MustCompile(`^(?:` + mark + `)$`)
		return !slices.ContainsFunc(columns, func(c *column) bool { return whole.MatchString(c.Heading) })
	}
	for i, s := range k.Systems {
		for _, marks := range s.Marks {
			if !slices.ContainsFunc(marks, isMissing) {
				return &k.Systems[i]
			}
		}
	}
	return &system{}
}

func (k *knowledge) mayBeID(heading string) bool {
	return k.Parent.fits(heading) || slices.ContainsFunc(k.IDs, func(p pattern) bool { return p.fits(heading) }) ||
		slices.ContainsFunc(k.Systems, func(s system) bool { return s.ID.fits(heading) })
}
