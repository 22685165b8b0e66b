package config

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/dustin/go-humanize/english"

	"oaisnap/pkg/edm"
	"oaisnap/pkg/source/profile"
	"oaisnap/templates"
)

// profileFile is a profile as it is written. docs/profiles.md describes each key.
type profileFile struct {
	Extends  text   `key:"extends"`
	Prefixes []pair `key:"prefixes"`
	Define   []pair `key:"define"`
	Records  []struct {
		Classes []text `key:"classes,required"`
		Where   []text `key:"where"`
	} `key:"records"`
	Includes     []text `key:"includes"`
	Private      []text `key:"private"`
	AccessLists  []text `key:"access_lists"`
	Inverses     []pair `key:"inverses"`
	Object       []pair `key:"object"`
	Types        []pair `key:"types"`
	Aggregation  []pair `key:"aggregation"`
	WebResources struct {
		Address  []text `key:"address"`
		Manifest []text `key:"manifest"`
		Values   []pair `key:"values"`
	} `key:"web_resources"`
	Agents      entityKeys `key:"agents"`
	Places      entityKeys `key:"places"`
	TimeSpans   entityKeys `key:"time_spans"`
	Concepts    entityKeys `key:"concepts"`
	Collections []text     `key:"collections"`
	Label       []text     `key:"label"`
}

// profileLoader reads one profile's file.
type profileLoader struct {
	*loader
	defined map[string]string
	// ownName is the profile's name if it is a file, and "" if it is shipped.
	ownName string
}

type entityKeys struct {
	Classes []text `key:"classes"`
	Values  []pair `key:"values"`
}

// maxExtends is how many profiles may extend each other in a row.
const maxExtends = 10

// ShippedProfiles returns the profiles that come with oaisnap.
func ShippedProfiles() ([]*profile.Profile, error) {
	l := newLoader("", Default())
	var profiles []*profile.Profile
	for _, name := range templates.ProfileNames() {
		profiles = append(profiles, l.readProfile(text{value: name}, 0))
	}
	return profiles, l.err
}

// LoadProfile reads a profile as a configuration in some folder would.
func LoadProfile(folder, name string) (*profile.Profile, error) {
	l := newLoader(filepath.Join(folder, Name), Default())
	p := l.readProfile(text{value: name}, 0)
	return p, l.err
}

// readProfile reads a shipped profile or a file, and returns a profile even after an error.
// extendedBy counts the profiles that lead to it through extends.
func (l *loader) readProfile(name text, extendedBy int) *profile.Profile {
	own := &profileLoader{loader: newLoader("", l.config), defined: map[string]string{}}
	source := l.profileText(name, own)
	l.config.sources = append(l.config.sources, string(source))
	if !slices.Contains(templates.ProfileNames(), name.value) {
		l.config.ownProfiles = append(l.config.ownProfiles, string(source))
	}
	var f profileFile
	if extends := valueAt(parseYAML(own.loader, source, &f), "extends"); extends != nil && isBlank(extends) {
		own.fail(text{line: extends.Line}, "extends is blank; name a profile, or remove the line")
	}
	own.bindPrefixes(f.Prefixes)
	for _, p := range f.Define {
		own.defined[p.key.value] = own.only(p).value
	}

	p := profile.New()
	switch {
	case f.Extends.given() && extendedBy == maxExtends:
		own.fail(f.Extends, "over %d profiles extend each other; does one extend itself?", maxExtends)
	case f.Extends.given():
		p = own.readProfile(f.Extends, extendedBy+1)
	case len(f.Records) == 0:
		own.fail(text{line: 1}, "a profile needs the key records, or extends")
	}
	p.Name = name.value
	own.addToProfile(p, &f)

	l.keep(own.err)
	for prefix, namespace := range own.prefixes {
		l.prefixes[prefix] = cmp.Or(l.prefixes[prefix], namespace)
	}
	return p
}

// profileText returns the text of a profile, and gives the profile's loader its path.
func (l *loader) profileText(name text, own *profileLoader) []byte {
	own.path = "profiles/" + name.value + ".yaml"
	source, err := templates.Profiles.ReadFile(own.path)
	if err == nil {
		return source
	}
	own.path = l.resolve(name)
	own.ownName = name.value
	source, err = l.readText(own.path)
	if errors.Is(err, fs.ErrNotExist) {
		l.fail(name, "there is no file %s, and the shipped profiles are %s", own.path, english.WordSeries(templates.ProfileNames(), "and"))
	}
	l.check(name, err)
	return source
}

// addToProfile adds a file to the profile that it extends. Its classes and tests add to
// that one's, and its paths replace that one's.
func (l *profileLoader) addToProfile(p *profile.Profile, f *profileFile) {
	for _, keys := range f.Records {
		records := profile.Records{Classes: l.classes(keys.Classes)}
		for _, test := range keys.Where {
			records.Where = append(records.Where, parseIn(l, test, nil, profile.Syntax.Test))
		}
		p.Records = append(p.Records, records)
	}
	for _, test := range f.Private {
		p.Private = profile.Either(p.Private, parseIn(l, test, nil, profile.Syntax.Test))
	}
	for _, inverse := range f.Inverses {
		p.Inverses[l.predicate(inverse.key)] = l.predicate(l.only(inverse))
	}
	p.Includes = l.profilePath(f.Includes, p.Includes)
	p.AccessLists = l.profilePath(f.AccessLists, p.AccessLists)
	p.Address = l.profilePath(f.WebResources.Address, p.Address)
	p.Manifest = l.profilePath(f.WebResources.Manifest, p.Manifest)
	p.Label = l.profilePath(f.Label, p.Label)
	p.Collections = append(p.Collections, l.classes(f.Collections)...)
	p.Types = append(l.types(f.Types), p.Types...)

	l.addPaths(p.Object, f.Object, edm.ProvidedCHO, "dcterms:accessRights",
		"dcterms:available", "dcterms:dateAccepted", "dcterms:dateSubmitted", "dcterms:valid")
	l.addPaths(p.Aggregation, f.Aggregation, edm.Aggregation, "dcterms:modified", "dcterms:created", "edm:datasetName")
	l.addPaths(p.WebResource, f.WebResources.Values, edm.WebResource, "dcterms:accessRights")
	entities := map[*edm.Class]entityKeys{edm.Agent: f.Agents, edm.Place: f.Places, edm.TimeSpan: f.TimeSpans, edm.Concept: f.Concepts}
	for i := range p.Entities {
		entity := &p.Entities[i]
		entity.Classes = append(entity.Classes, l.classes(entities[entity.As].Classes)...)
		l.addPaths(entity.Values, entities[entity.As].Values, entity.As)
	}
}

// addPaths sets the paths of a class's properties, and of some that later stages read
// on its resources.
func (l *profileLoader) addPaths(mapping profile.Mapping, pairs []pair, class *edm.Class, alsoRead ...string) {
	for _, p := range pairs {
		property := l.predicate(p.key)
		if !slices.Contains(alsoRead, edm.Compact(property)) {
			l.property(p.key, class)
		}
		mapping[property] = l.profilePath(p.values, mapping[property])
	}
}

func (l *profileLoader) types(pairs []pair) []profile.Type {
	var rows []profile.Type
	for _, p := range pairs {
		l.choose(p.key, "edm:type", []string{"TEXT", "IMAGE", "SOUND", "VIDEO", "3D"})
		row := profile.Type{Name: p.key.value}
		for _, t := range p.values {
			row.Terms = append(row.Terms, parseIn(l, t, nil, profile.Syntax.Terms)...)
		}
		rows = append(rows, row)
	}
	return rows
}

// profilePath reads a list of paths as one that gives all that they do. With none, it
// returns the inherited one.
func (l *profileLoader) profilePath(texts []text, inherited *profile.Path) *profile.Path {
	if len(texts) == 0 {
		return inherited
	}
	var paths []*profile.Path
	for _, t := range texts {
		paths = append(paths, parseIn(l, t, inherited, profile.Syntax.Path))
	}
	return profile.Either(paths...)
}

func (l *profileLoader) classes(texts []text) []string {
	var classes []string
	for _, t := range texts {
		classes = append(classes, parseIn(l, t, nil, profile.Syntax.Classes)...)
	}
	return classes
}

// parseIn parses a text of a profile, and gives an error its place.
func parseIn[T any](l *profileLoader, t text, inherited *profile.Path, parse func(profile.Syntax, string) (T, error)) T {
	syntax := profile.Syntax{Expand: l.expand, Inherited: inherited, Defined: l.defined}
	if l.ownName != "" {
		syntax.Place = fmt.Sprintf("%s:%d", l.ownName, t.line)
	}
	result, err := parse(syntax, t.value)
	l.check(t, err)
	return result
}
