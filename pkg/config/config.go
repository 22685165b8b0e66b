// Package config reads oaisnap.yaml, and the files that it names, into the rules
// and formats of a build. Every error gives the file and the line.
package config

import (
	"maps"
	"slices"
	"strconv"
	"time"

	"oaisnap/pkg/catalogue/feed"
	"oaisnap/pkg/catalogue/restrict"
	"oaisnap/pkg/edm/format"
	"oaisnap/pkg/report"
	"oaisnap/pkg/snapshot"
	"oaisnap/pkg/source/profile"
	"oaisnap/pkg/source/table"
)

// Name is what the file is called when no other is named.
const Name = "oaisnap.yaml"

// Config is all that a build takes from the configuration.
type Config struct {
	Dumps     []string
	Out       string
	BaseIRI   string
	Contexts  map[string]string // the file that holds each JSON-LD context, by its URL
	KeepOrder bool              // Arrays in JSON-LD keep their order.
	Tables    []table.Table
	MaxAge    time.Duration // 0 for any age
	PageSize  int           // 0 for the default
	Accept    []*report.Kind

	Profile     *profile.Profile // nil if the dumps are EDM
	Repository  Repository
	Rules       Rules
	Formats     []format.Format // of the main repository and of all feeds
	MainFormats []string        // the prefixes of those that the main repository has
	About       []format.Renderer
	Feeds       []feed.Rule

	Dropped []restrict.Entry // each property of each drop, by its IRI

	Files   []string // those that were read
	HasKeys bool     // There is a file, and it has more than comments.

	drops       string   // mapping.drop, as Withholding has it
	sources     []string // of the templates and the profiles
	ownProfiles []string // the sources of those that are not shipped
}

// Default returns the configuration of a build that has no file.
func Default() *Config {
	return &Config{
		Formats:     []format.Format{format.DublinCore, format.EDM},
		MainFormats: []string{format.DublinCore.Prefix, format.EDM.Prefix},
	}
}

// Load reads a configuration file.
func Load(path string) (*Config, error) {
	l := newLoader(path, Default())
	l.formatNames = map[string]string{format.DublinCore.Prefix: format.DublinCore.Prefix, format.EDM.Prefix: format.EDM.Prefix}
	source, err := l.readText(path)
	if err != nil {
		return nil, err
	}
	f := file{Exclude: excludeKeys{Inherit: true}}
	root := parseYAML(l, source, &f)
	if l.err != nil {
		return l.config, l.err
	}
	l.config.HasKeys = len(root.Content) > 0
	l.config.drops = inOrder(valueAt(root, "mapping", "drop"))
	l.general(&f)
	if f.Profile.given() { // It comes early, since its prefixes serve in the keys below.
		l.config.Profile = l.readProfile(f.Profile, 0)
	}
	l.tables(f.Tables)
	l.repository(&f.Repository)
	l.identifier(&f.Identifier)
	l.sets(&f.Sets)
	l.exclude(&f.Exclude, f.Open, root)
	l.mapping(&f.Mapping)
	l.fitToProfile()
	l.formats(f.Formats)
	l.feeds(f.Feeds)
	l.about(&f.About)
	l.config.Rules.Catalogue.HasOpenDefault = l.config.Rules.Assemble.HasOpenDefault()
	if l.err == nil {
		l.closeConditions()
		l.guardTables()
		l.config.Rules.Catalogue.Addresses = l.config.Rules.Assemble.Addresses()
		l.config.Rules.Predicates.Separators = l.config.Rules.Assemble.Separators()
		l.config.Rules.Catalogue.Restrict.Through = l.config.through()
		l.config.Rules.Catalogue.Restrict.SetProperties = l.config.setProperties()
		l.config.Rules.Catalogue.Restrict.SetsByCondition = slices.Sorted(maps.Values(l.config.Rules.Catalogue.SetsByCondition))
	}
	return l.config, l.err
}

func (l *loader) general(f *file) {
	for _, dump := range f.Dumps {
		l.config.Dumps = append(l.config.Dumps, l.resolve(dump))
	}
	if f.Out.value != "" {
		l.config.Out = l.resolve(f.Out)
	}
	if f.BaseIRI.given() {
		l.config.BaseIRI = l.iri(f.BaseIRI, "base_iri")
	}
	l.config.KeepOrder = f.KeepOrder
	l.config.Contexts = map[string]string{}
	for _, p := range f.Contexts {
		path := l.resolve(l.only(p))
		l.config.Contexts[p.key.value] = path
		l.config.Files = append(l.config.Files, path)
	}
	var err error
	if f.MaxAge.given() {
		l.config.MaxAge, err = time.ParseDuration(f.MaxAge.value)
		if err != nil || l.config.MaxAge <= 0 {
			l.fail(f.MaxAge, "max_age is a time such as 26h or 90m, not %q", f.MaxAge.value)
		}
	}
	if f.PageSize.given() {
		l.config.PageSize, err = strconv.Atoi(f.PageSize.value)
		if err != nil || l.config.PageSize < 1 || l.config.PageSize > snapshot.MaxPageSize {
			l.fail(f.PageSize, "page_size is a number from 1 to %d, not %q", snapshot.MaxPageSize, f.PageSize.value)
		}
	}
	var kinds []string
	for _, kind := range report.Kinds {
		kinds = append(kinds, kind.Name)
	}
	for _, name := range f.Accept {
		if i := l.choose(name, "kind", kinds); i >= 0 {
			l.config.Accept = append(l.config.Accept, report.Kinds[i])
		}
	}
	l.bindPrefixes(f.Prefixes)
}
