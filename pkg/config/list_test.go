package config

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

// savings are the ways in which editors and spreadsheets save a list.
var savings = []func(string) string{
	asIs,
	func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	func(text string) string {
		saved, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		return saved
	},
}

// expectOfList loads each list under a key, saved in each way, and compares what it gives.
func expectOfList(t *testing.T, key string, lists map[string]string, items func(*Config) []string) {
	t.Helper()
	for list, want := range lists {
		for _, save := range savings {
			c, err := load(t, key+": {file: list.txt}\n-- list.txt --\n"+list, save)
			got := fmt.Sprint(err)
			if err == nil {
				got = strings.Join(items(c), "|")
			}
			if got != want && (err == nil || want == "" || !strings.Contains(got, want)) {
				t.Errorf("%q gave %q, want %q", list, got, want)
			}
		}
	}
}

func TestListOfSets(t *testing.T) {
	expectOfList(t, "sets", map[string]string{
		"Maps # old\nBox #3\nC# notes\nPlans #,,": "Maps|Box #3|C# notes|Plans",
		"\"Room # 4\" # quoted":                   "Room # 4",
		"\"# Ours, all of them\",\nMaps,":         "Maps",
		"Set name\nMaps\nName":                    "Maps|Name",
		"Set name":                                "",
		"# none yet":                              "",
		"":                                        "is empty, which is what a failed export leaves",
	}, func(c *Config) (names []string) {
		for _, set := range c.Rules.Catalogue.Sets.Declared {
			names = append(names, strings.Join(set.Path, ":"))
		}
		return names
	})
}

func TestListOfKeptIdentifiers(t *testing.T) {
	expectOfList(t, "identifier", map[string]string{
		"Box #3,oai:x.org:1 # moved":                       "Box #3=oai:x.org:1",
		"name;identifier;\n\"MS 12; f. 3\";oai:x.org:1;":   "MS 12; f. 3=oai:x.org:1",
		"<https://x.org/a#b>\t<oai:x.org:1>\t":             "https://x.org/a#b=oai:x.org:1",
		"name,identifier":                                  "",
		"name,identifier\nark:1/a,oai:x.org:1\nsomething,": "list.txt:3: a line holds",
	}, func(c *Config) (lines []string) {
		for _, kept := range c.Rules.Catalogue.Identifier.Kept {
			lines = append(lines, kept.Name+"="+kept.Identifier)
		}
		return lines
	})
}

func TestOnlyTheNamedColumnIsExcluded(t *testing.T) {
	expectOfList(t, "exclude", map[string]string{
		"identifier,see also\nark:1/a,ark:1/b":   "ark:1/a not ark:1/b",
		"see also,identifier\nark:1/b,MS 1":      "MS 1 not ark:1/b",
		"ID,Object ID,Reason\n1,17,donor":        "17",
		"Item,Donor ID,Object ID\nA mill,7,12":   "12",
		"#,identifier\n1,MS 12":                  "MS 12",
		"# identifier, reason\nBox #3 # ill":     "Box #3",
		"reason,identifier\nark:1/a":             "ark:1/a",
		"see also,identifier\nark:1/b,":          "list.txt:2: the column of identifiers is empty",
		"no,identifier\n#1,MS 2":                 "list.txt:2: this may be a comment or a row",
		"title,identifier\n#MeToo interview,ms3": "list.txt:2: this may be a comment or a row",
		"smith-dairy\nms2":                       "smith-dairy|ms2",
		"identifier,reason":                      "",
		"# none yet":                             "",
	}, func(c *Config) (entries []string) {
		for _, entry := range c.Rules.Catalogue.Restrict.Identifiers {
			if !entry.Expected {
				entries = append(entries, strings.Join(append([]string{entry.Text}, entry.Ignored...), " not "))
			}
		}
		return entries
	})
}

func TestReleaseListGivesOneNameALine(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, save := range savings {
		if err := os.WriteFile("list.csv", []byte(save("Cleared\nsee also;Identifier\nark:1/b;ark:1/a # in May\n;Box #3\n")), 0o600); err != nil {
			t.Fatal(err)
		}
		if got, err := ReadList("list.csv"); err != nil || !slices.Equal(got, []string{"ark:1/a", "Box #3"}) {
			t.Errorf("got %q, %v", got, err)
		}
	}
}

func TestListIsPartedAsItsHeadingIs(t *testing.T) {
	t.Chdir(t.TempDir())
	for list, want := range map[string]string{
		"identifier;reason\nMS 12, f. 3;ill":      "MS 12, f. 3",
		"identifier;reason\nMS 12, f. 3;":         "MS 12, f. 3",
		"identifier,reason\nMS 12; f. 3,ill":      "MS 12; f. 3",
		"reason;identifier\nill, he says;MS 2":    "MS 2",
		"identifier;reason\nMS 2, typed in later": "MS 2",
		" \r\n": "list.csv is empty, which is what a failed export leaves; if it is meant to be, put a line with # in it",
	} {
		if err := os.WriteFile("list.csv", []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
		names, err := ReadList("list.csv")
		got := strings.Join(names, "|")
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%q gave %q, want %q", list, got, want)
		}
	}
}

func TestATakedownListGivesEveryNameOfALineOrAsks(t *testing.T) {
	t.Chdir(t.TempDir())
	const asks = "may be a second name or a remark"
	for list, want := range map[string]string{
		"ark:1/a, ark:1/b\nMS 3":     "ark:1/a|ark:1/b|MS 3",
		"ms2a, MS2b, donor request":  "ms2a|MS2b",
		"1975.1, 1980.2, 12.10.2021": "1975.1|1980.2",
		"MS 12, until 2040":          "MS 12",
		"17, 2021-10-12":             "17",
		"ms2, ark:1/b":               "ark:1/b|ms2",
		"1, ark:1/b":                 "ark:1/b",
		"identifier,year\n17,2024":   "17",
		"17, 2024":                   asks,
		"ms2, box3":                  asks,
	} {
		if err := os.WriteFile("list.txt", []byte(list), 0o600); err != nil {
			t.Fatal(err)
		}
		names, err := ReadTakedowns("list.txt")
		got := strings.Join(names, "|")
		if err != nil && strings.Contains(err.Error(), asks) {
			got = asks
		}
		if got != want {
			t.Errorf("%q gave %q and %v, want %q", list, got, err, want)
		}
	}
}
