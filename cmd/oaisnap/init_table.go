package main

import (
	"context"
	"fmt"
	"strings"

	"oaisnap/pkg/edm"
	spreadsheet "oaisnap/pkg/source/table"
)

// tableFlags are what init must be told of spreadsheets.
type tableFlags struct{ base, encoding string }

// tableStarter is what a starter configuration says of spreadsheets.
type tableStarter struct {
	*spreadsheet.Draft
	Base string
}

// draftTables drafts the spreadsheets among some paths for a configuration in a folder, and
// returns the other paths. If there are no spreadsheets, the starter is nil.
func draftTables(ctx context.Context, paths []string, flags tableFlags, folder string) (_ *tableStarter, dumps []string, err error) {
	var sheets []string
	for _, path := range paths {
		if spreadsheet.IsTable(path) {
			sheets = append(sheets, path)
		} else {
			dumps = append(dumps, path)
		}
	}
	switch {
	case sheets == nil && flags != tableFlags{}:
		return nil, nil, fmt.Errorf("--base and --encoding are for spreadsheets, and none is named")
	case sheets == nil:
		return nil, dumps, nil
	case flags.base != "" && !edm.LooksLikeIRI(flags.base):
		return nil, nil, fmt.Errorf("--base takes a whole address such as https://collections.example.org/, not %q", flags.base)
	}
	draft, err := spreadsheet.NewDraft(ctx, sheets, flags.encoding, func(path string) string { return relativeTo(folder, path) })
	return &tableStarter{draft, flags.base}, dumps, err
}

func quotedList(texts []string) string {
	var quoted []string
	for _, text := range texts {
		quoted = append(quoted, singleQuote(text))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}

// fieldAsYAML writes the fields of a property in the shortest form that the configuration takes.
func fieldAsYAML(fields []spreadsheet.Field) string {
	var items []string
	for _, f := range fields {
		keys := ""
		if f.Split != "" {
			keys += ", split: " + singleQuote(f.Split)
		}
		if f.Match != nil {
			keys += ", match: " + singleQuote(f.Match.String())
		}
		if f.Language != "" {
			keys += ", language: " + f.Language
		}
		if keys == "" {
			items = append(items, singleQuote(f.From))
		} else {
			items = append(items, "{from: "+singleQuote(f.From)+keys+"}")
		}
	}
	if len(items) == 1 {
		return items[0]
	}
	return "[" + strings.Join(items, ", ") + "]"
}
