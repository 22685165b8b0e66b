package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"text/template"

	"github.com/spf13/cobra"

	"oaisnap/pkg/config"
	"oaisnap/pkg/pipeline"
	"oaisnap/pkg/report"
	"oaisnap/templates"
)

func initCommand() *cobra.Command {
	var path, deploy, ci string
	var contexts map[string]string
	var sheets tableFlags
	cmd := &cobra.Command{
		Use:   "init [DUMP|TABLE...]",
		Short: "Write a configuration that fits the data, or a deployment recipe",
		Long: `Init reads the dumps and writes a commented ` + config.Name + `: the profile for
dumps that are not EDM, the sets that it found, candidates for identifiers,
properties that would be left out, and values that may restrict access. For a
vocabulary that it does not know, it drafts a profile. Given spreadsheets (CSV,
TSV or xlsx), it maps the columns whose headings it knows and lists the others.
It never overwrites a file.`,
		Example: `  oaisnap init dumps/
  oaisnap init objects.csv --base https://collections.example.org/
  oaisnap init omeka/ --context https://omeka.example.org/api-context=context.json
  oaisnap init --deploy aws --ci github`,
		PreRun: paceGarbageCollection,
	}
	cmd.Flags().StringVar(&path, "config", config.Name, "write the configuration to this `file`")
	cmd.Flags().StringToStringVar(&contexts, "context", nil, "read a JSON-LD context from a file, given as `URL=FILE`")
	cmd.Flags().StringVar(&sheets.base, "base", "", "the `URL` of the site that a spreadsheet's ids and files belong to")
	cmd.Flags().StringVar(&sheets.encoding, "encoding", "", "the `name` of a spreadsheet's encoding, if it is not UTF-8")
	cmd.Flags().StringVar(&deploy, "deploy", "", "write the recipe for a `host`: aws, cloudflare or nginx")
	cmd.Flags().StringVar(&ci, "ci", "", "write the nightly workflow for a `service`: github")

	cmd.RunE = func(cmd *cobra.Command, dumps []string) error {
		if deploy == "github" || ci != "" && ci != "github" {
			return fmt.Errorf("--deploy takes aws, cloudflare or nginx, and --ci takes github")
		}
		if len(dumps) > 0 || deploy == "" && ci == "" {
			if err := writeStarter(cmd, path, dumps, contexts, sheets); err != nil {
				return err
			}
		}
		for _, recipe := range []string{deploy, ci} {
			if recipe != "" {
				if err := writeRecipe(cmd.ErrOrStderr(), filepath.Dir(path), recipe); err != nil {
					return err
				}
			}
		}
		return nil
	}
	return cmd
}

// Quoting keeps the data's text on one line, so that it cannot end a comment.
var starter = template.Must(template.New("").Funcs(template.FuncMap{
	"count":     report.Count,
	"quote":     strconv.Quote,
	"single":    singleQuote,
	"list":      quotedList,
	"field":     fieldAsYAML,
	"records":   func(n int) string { return report.Plural(n, "record") },
	"alias":     likelyAlias,
	"markings":  markings,
	"looksOpen": looksOpen,
	"holders":   holders,
}).Parse(templates.Starter + templates.TableStarter))

func singleQuote(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return r == '\'' || !strconv.IsPrint(r) }) {
		return strconv.Quote(s)
	}
	return "'" + s + "'"
}

func writeStarter(cmd *cobra.Command, path string, dumps []string, contexts map[string]string, sheets tableFlags) (err error) {
	if _, err := os.Lstat(path); err == nil {
		return fmt.Errorf("%s already exists; move it away, or name another file with --config", path)
	}
	var data struct {
		Dumps    []string
		Contexts map[string]string
		Data     *pipeline.Findings
		Tables   *tableStarter
	}
	if data.Tables, dumps, err = draftTables(cmd.Context(), dumps, sheets, filepath.Dir(path)); err != nil {
		return err
	}
	if len(dumps) > 0 {
		in := pipeline.Input{Config: config.Default()}
		done := showProgress(&in.Progress)
		in.Dumps = dumps
		in.Contexts = contexts
		data.Data, err = inspectOrDraft(cmd, in, filepath.Dir(path))
		done()
		if err != nil && strings.Contains(err.Error(), "contexts:") {
			return fmt.Errorf("%w\nTo init, give it as --context URL=FILE", err)
		} else if err != nil {
			return err
		}
	}
	for _, dump := range dumps {
		data.Dumps = append(data.Dumps, relativeTo(filepath.Dir(path), dump))
	}
	data.Contexts = map[string]string{}
	for url, file := range contexts {
		data.Contexts[url] = relativeTo(filepath.Dir(path), file)
	}
	var text bytes.Buffer
	if err := starter.Execute(&text, data); err != nil {
		return err
	}
	if err := createFile(path, text.Bytes()); err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "Wrote %s. Fill in the repository's name and address, then run: oaisnap check\n", report.Printable(path))
	return nil
}

// relativeTo returns a path as a configuration in a folder should name it.
func relativeTo(folder, path string) string {
	if !filepath.IsAbs(path) && path != "-" {
		// Abs fails only if there is no working folder, and then no dump was read.
		folder, _ = filepath.Abs(folder)
		path, _ = filepath.Abs(path)
		if relative, err := filepath.Rel(folder, path); err == nil {
			path = relative
		}
	}
	return filepath.ToSlash(path)
}
