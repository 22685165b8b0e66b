package config

import (
	"fmt"
	"strings"
	"testing"
)

func TestListGivesEveryReadingOfALine(t *testing.T) {
	// An entry that may match nothing has a question mark.
	for list, want := range map[string]string{
		"https://x.org/s,donor request":                 "https://x.org/s|https://x.org/s,donor request",
		"ark:1/a until 2040":                            "ark:1/a|ark:1/a until 2040",
		"ark:1/a ark:1/b":                               "ark:1/a|ark:1/b|ark:1/a ark:1/b",
		"?s\n<https://x.org/s>":                         "?s? https://x.org/s",
		"No.;Reason;ARK\n1;ill, he says;ark:1/a":        "No.|No.;Reason;ARK? ark:1/a|1;ill, he says;ark:1/a",
		"note\tLocal ID\n\tMS 12":                       "note|note\tLocal ID? MS 12",
		"Signatur\nMS 12, f. 3":                         "Signatur? MS 12|MS 12, f. 3",
		"Closed items\nID\nMS 1":                        "Closed items? ID? MS 1",
		"sep=;\nARK;Why\nark:1/a;ill":                   "sep=? ARK|ARK;Why? ark:1/a|ark:1/a;ill",
		"ID,Why\nark:1/a; ark:1/b,ill":                  "ID|ID,Why? ark:1/a|ark:1/b|ark:1/a; ark:1/b|ark:1/a; ark:1/b,ill",
		"17, 18, 2021-10-12":                            "17|18|17, 18, 2021-10-12",
		"1975.1, 1980.2":                                "1975.1|1980.2|1975.1, 1980.2",
		"MS2a, ms3; PH4, ill":                           "MS2a|ms3|PH4|MS2a, ms3; PH4, ill",
		"smith\njones":                                  "smith jones",
		"\"MS 12, f. 3\" # expected in May\nMS 13 # no": "MS 12, f. 3? MS 13",
	} {
		c, err := load(t, "exclude: {file: list.txt}\n-- list.txt --\n"+list, asIs)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, entry := range c.Rules.Catalogue.Restrict.Identifiers {
			got = append(got, strings.Join(append([]string{entry.Text}, entry.Also...), "|")+map[bool]string{true: "?"}[entry.Expected])
		}
		if strings.Join(got, " ") != want {
			t.Errorf("%q gave %q, want %q", list, got, want)
		}
	}
}

func TestBlankExclusionIsAnError(t *testing.T) {
	for _, keys := range []string{"file:", "file: ''", "file: ~", "unless:", "unless: {}", "identifiers: ''", "values: {dc:rights: ' '}"} {
		if _, err := load(t, "exclude:\n  "+keys, asIs); !strings.Contains(fmt.Sprint(err), "oaisnap.yaml:2") {
			t.Errorf("%s gave %v", keys, err)
		}
	}
}

func TestWithholdingChangesOnlyWithItsMeaning(t *testing.T) {
	meaning := func(text string) string {
		c, err := load(t, text, asIs)
		if err != nil {
			t.Fatal(err)
		}
		return c.Withholding()
	}
	const rules = "exclude: {identifiers: [ark:1/a, MS 2], values: {dc:rights: Closed}}\nmapping: {drop: [dc:source, dc:date]}"
	const same = "# Ours\nmapping: {drop: [dc:date, dc:source]}\nexclude:\n  values: {dc:rights: closed}\n  identifiers: [MS 2, ark:/1/a] # expected"
	if meaning(rules) != meaning(same) {
		t.Errorf("%q differs from %q", meaning(rules), meaning(same))
	}
	for old, edited := range map[string]string{"MS 2": "MS 3", "values": "unless", "dc:date": "dc:type", "{identifiers": "{inherit: false, identifiers"} {
		if meaning(rules) == meaning(strings.Replace(rules, old, edited, 1)) {
			t.Errorf("%s means the same as %s", edited, old)
		}
	}
}
