package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"oaisnap/pkg/report"
)

// table prints aligned columns, in which no text can drive the terminal.
type table struct{ out *tabwriter.Writer }

func newTable(out io.Writer) table { return table{tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)} }

func (t table) row(columns ...string) {
	for i, column := range columns {
		columns[i] = strings.Join(strings.Fields(report.Printable(column)), " ")
	}
	fmt.Fprintln(t.out, strings.Join(columns, "\t"))
}

// field prints a name and its value, unless that is empty.
func (t table) field(name, value string) {
	if value != "" {
		t.row(name, value)
	}
}

func (t table) flush() error { return t.out.Flush() }

// printText writes a text that may quote the data.
func printText(out io.Writer, text string) error {
	_, err := io.WriteString(out, report.Printable(text))
	return err
}

// showProgress sets progress to draw a bar for each stage, if standard error is a terminal.
// Calling done clears the last one.
func showProgress(progress *report.Progress) (done func()) {
	if !term.IsTerminal(int(os.Stderr.Fd())) {
		return func() {}
	}
	var bar *progressbar.ProgressBar
	// A bar that cannot be drawn is no reason to stop, so its errors are dropped.
	done = func() {
		if bar != nil {
			_ = bar.Finish()
			bar = nil
		}
	}
	*progress = func(stage string, total int64) func(int64) {
		done()
		if total == 0 {
			return func(int64) {}
		}
		own := progressbar.NewOptions64(total,
			progressbar.OptionSetWriter(os.Stderr),
			progressbar.OptionSetDescription(stage),
			progressbar.OptionSetRenderBlankState(true),
			progressbar.OptionThrottle(100*time.Millisecond),
			progressbar.OptionClearOnFinish())
		bar = own
		return func(n int64) { _ = own.Add64(n) }
	}
	return done
}
