package report_test

import (
	"os"
	"path/filepath"
	"testing"

	"oaisnap/pkg/report"
)

func TestNoCellActsAsAFormula(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.csv")
	table, err := report.CreateCSV(path, "a", "b")
	if err != nil {
		t.Fatal(err)
	}
	table.Row("=1+1", " @x")
	table.Row("a;-1", "1-2")
	table.Row("é, \"q\"", "\x1b[31m")
	if err := table.Close(); err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile(path)
	want := "\uFEFFa,b\r\n'=1+1,' @x\r\na;'-1,1-2\r\n\"é, \"\"q\"\"\",\\x1b[31m\r\n"
	if err != nil || string(got) != want {
		t.Errorf("got %q, %v; want %q", got, err, want)
	}
}

func TestFailedWriteOfACSVIsAnError(t *testing.T) {
	const fullDisk = "/dev/full"
	if _, err := os.Stat(fullDisk); err != nil {
		t.Skip(err)
	}
	table, err := report.CreateCSV(fullDisk, "a")
	if err == nil && table.Close() == nil {
		t.Error("the table was written to a full disk")
	}
}
