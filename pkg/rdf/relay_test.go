package rdf_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"oaisnap/pkg/rdf"
)

// collector is a sink. Those of one input add to one list, with no lock, so the
// race detector sees whether they take turns.
type collector struct {
	kept    *[]quad
	held    []quad
	holding bool
	blocks  int // that it kept
	failure error
}

func (c *collector) Hold() { c.holding = true }

func (c *collector) Add(q *rdf.Quad) error {
	if c.holding {
		c.held = append(c.held, quadOf(q))
	} else {
		*c.kept = append(*c.kept, quadOf(q))
	}
	return nil
}

func (c *collector) Settle(keep bool) error {
	if keep {
		*c.kept, c.blocks = append(*c.kept, c.held...), c.blocks+1
	}
	c.held, c.holding = nil, false
	return c.failure
}

// parseAmong is parseFrom on three goroutines. It also counts the blocks that were kept.
func parseAmong(r io.Reader, o rdf.Options, blockSize int) (quads []quad, blocks int, err error) {
	a, b, c := &collector{kept: &quads}, &collector{kept: &quads}, &collector{kept: &quads}
	rdf.InBlocksOf(blockSize, func() { err = rdf.ParseAmong(r, o, []rdf.Sink{a, b, c}) })
	return quads, a.blocks + b.blocks + c.blocks, err
}

// renumbered labels the blank nodes that the parser made in the order in which they come.
func renumbered(quads []quad) []quad {
	labels := map[string]string{}
	for i := range quads {
		for j, term := range quads[i] {
			if strings.HasPrefix(term, "_:-") {
				if labels[term] == "" {
					labels[term] = fmt.Sprint("_:-", len(labels))
				}
				quads[i][j] = labels[term]
			}
		}
	}
	return quads
}

// Most of these make some guess wrong: about the context, or about where a statement ends.
var awkwardLines = []string{
	"<s> <p> <o> .", "<s> <p> \"o\" .\r", "_:a <p> _:b .", "<s p> <p> \"\\ud800\" .", "# a comment .", "",
	"@prefix a: <one#> .", "@prefix a: <two#> .", "PREFIX b: <three#>", "a:s a:p a:o .", "@base <http://x.example/1/> .", "@base <2/> .",
	"[] <p> [ <p> ( 1 2 [] ) ] .", "([][][][]) <p> () .", "<s> <p> # not the end .\n<o> .",
	"<s> <p> \"\"\"a literal .\n<not> <a> <statement> .\n@prefix a: <no#> .\n\"\"\" .",
	"<g> {\n<s> <p> <o> .\n<s> <p> <o2> .\n}", "<s> <p> <o> <g> .", "b:s <p> <o> .", "<s> <p> \"\xff\" .", "<s> <p> .",
}

func TestBlocksReadAsTheWholeDoes(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 600 {
		var text strings.Builder
		kinds := 1 + r.IntN(len(awkwardLines))
		for i := range r.IntN(60) {
			if i == 0 && kinds > 6 {
				fmt.Fprintln(&text, awkwardLines[6])
			}
			fmt.Fprintln(&text, awkwardLines[r.IntN(kinds)])
		}
		sameInPieces(t, text.String(), rdf.Options{Name: "dump"})
	}
}

func TestPrefixesThatChangeDoNotEndTheSharing(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "@prefix a: <%d#> .\n%s", i, strings.Repeat("a:s a:p a:o .\n", 20))
	}
	quads, blocks, err := parseAmong(strings.NewReader(text.String()), rdf.Options{}, 100)
	if !slices.Equal(quads, mustParse(t, text.String(), rdf.Options{})) || blocks < text.Len()/100 || err != nil {
		t.Errorf("%d bytes gave %d statements in %d blocks, and %v", text.Len(), len(quads), blocks, err)
	}
}

func TestFailuresAmongBlocksComeBackAsTheyAre(t *testing.T) {
	failure, text := errors.New("injected"), strings.Repeat("<s> <p> <o> .\n", 100)
	broken := io.MultiReader(strings.NewReader(text), iotest.ErrReader(failure))
	if quads, _, err := parseAmong(broken, rdf.Options{}, 100); len(quads) != 100 || !errors.Is(err, failure) {
		t.Errorf("a failed read gave %d statements and %v", len(quads), err)
	}
	rdf.InBlocksOf(100, func() {
		sink := &collector{kept: new([]quad), failure: failure}
		if err := rdf.ParseAmong(strings.NewReader(text), rdf.Options{}, []rdf.Sink{sink}); sink.blocks != 1 || !errors.Is(err, failure) {
			t.Errorf("a failed sink was given %d blocks, and gave %v", sink.blocks, err)
		}
	})
}

func TestVeryManyPrefixesAreNotCopiedForEachBlock(t *testing.T) {
	var text strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&text, "@prefix a%d: <%[1]d#> .\na0:s a%[1]d:p 1 .\n", i)
	}
	quads, blocks, err := parseAmong(strings.NewReader(text.String()), rdf.Options{}, 10_000)
	if !slices.Equal(quads, mustParse(t, text.String(), rdf.Options{})) || blocks > 5 || err != nil {
		t.Errorf("%d statements in %d blocks, and %v", len(quads), blocks, err)
	}
}
