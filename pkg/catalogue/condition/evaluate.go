package condition

import (
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/catalogue/index"
	"oaisnap/pkg/catalogue/sets"
	"oaisnap/pkg/oai"
)

// Evaluation is some conditions, held against the objects of one catalogue.
type Evaluation struct {
	index       *index.Index
	memberships []index.Membership
	specs       map[*Test][]string
	closing     map[*Test]bool // those that keep something back, and so go by the sets of wholes too
	setsAbove   []string       // by Thing: the setSpecs in those tests that it or any whole is in, with spaces between; or nil
	cases       []*Case        // by object; nil if there are no conditions
}

// Evaluate finds the case of each object. A set that a condition names must be in the tree.
// If the graph is only a part of the catalogue, as partial says, it need have no records there.
func Evaluate(x *index.Index, conditions []*Condition, tree *sets.Tree, memberships []index.Membership, partial bool) (*Evaluation, error) {
	e := &Evaluation{index: x, memberships: memberships, specs: map[*Test][]string{}, closing: map[*Test]bool{}}
	if len(conditions) == 0 || len(memberships) == 0 {
		return e, nil
	}
	for _, c := range conditions {
		if err := e.findSets(c, tree, partial); err != nil {
			return nil, err
		}
	}

	e.findSetsAbove()

	// Objects with the same values and sets are judged once, and only by the conditions
	// that those call up. Time then does not grow with the number of rules.
	callers := e.newCallers(conditions)
	byOutcomes := map[string]*Case{}
	byMet := map[string]*Case{}
	var key []byte
	e.cases = make([]*Case, len(memberships))
	for i, membership := range memberships {
		object := index.Thing(i)
		key = x.AppendOutcomes(key[:0], object)
		for _, spec := range membership.Sets {
			key = append(append(key, ' '), spec...)
		}
		key = append(append(key, '\n'), e.above(object)...)
		found := byOutcomes[string(key)]
		if found == nil {
			met := slices.DeleteFunc(callers.of(x, object, e.withSetsAbove(object)), func(n int) bool { return !e.meets(object, conditions[n]) })
			found = caseOf(met, conditions, byMet)
			byOutcomes[string(key)] = found
		}
		e.cases[i] = found
	}
	return e, nil
}

// Of returns the case of an object. Any other thing meets no condition.
func (e *Evaluation) Of(object index.Thing) *Case {
	if int(object) >= len(e.cases) {
		return nil
	}
	return e.cases[object]
}

func (e *Evaluation) findSets(c *Condition, tree *sets.Tree, partial bool) error {
	for _, test := range [...]*Test{c.When, c.Unless} {
		if test == nil {
			continue
		}
		for _, name := range test.Sets {
			specs := tree.Meant(name)
			e.closing[test] = c.Protects && test == c.When || c.Grants && test == c.Unless
			// A set that is gone may only have been renamed, and its new records would go unprotected.
			mustBeHere := c.Protects && test == c.When && !partial
			if len(specs) == 0 || mustBeHere && !slices.ContainsFunc(specs, tree.Has) {
				return fmt.Errorf("%s: the rule names %q, which is not the setSpec, the name or the IRI of a set", c.Place, name)
			}
			e.specs[test] = append(e.specs[test], specs...)
		}
	}
	return nil
}

// findSetsAbove passes the sets that closing tests name on to their members' parts. The children
// of a compound object have its files, and often no set of their own.
func (e *Evaluation) findSetsAbove() {
	named := map[string]bool{}
	for test, specs := range e.specs {
		for _, spec := range specs {
			if e.closing[test] {
				named[spec] = true
			}
		}
	}
	if len(named) == 0 {
		return
	}
	own := func(t index.Thing) (spec string, final bool) {
		if spec = e.index.Spec(t); !named[spec] {
			spec = ""
		}
		return spec, false
	}
	e.setsAbove = index.Inherit(e.index, own, func(has, whole string, by index.TieKind) string {
		switch {
		case by == index.Describes || has == whole:
			return has
		case has == "":
			return whole
		}
		return strings.Join(slices.Compact(slices.Sorted(strings.FieldsSeq(has+" "+whole))), " ")
	})
}

func (e *Evaluation) above(object index.Thing) string {
	if e.setsAbove == nil {
		return ""
	}
	return e.setsAbove[object]
}

// withSetsAbove returns an object's setSpecs, and those that closing tests find on its wholes.
func (e *Evaluation) withSetsAbove(object index.Thing) []string {
	return append(strings.Fields(e.above(object)), e.memberships[object].Sets...)
}

func (e *Evaluation) meets(object index.Thing, c *Condition) bool {
	return (c.When == nil || e.Passes(object, c.When)) && (c.Unless == nil || !e.Passes(object, c.Unless))
}

// Passes reports whether an object passes a test of one of the conditions.
func (e *Evaluation) Passes(object index.Thing, test *Test) bool {
	specs := e.memberships[object].Sets
	if e.closing[test] {
		specs = e.withSetsAbove(object)
	}
	if len(test.Sets) > 0 && !sets.Overlap(specs, e.specs[test]) {
		return false
	}
	for _, list := range test.Values {
		if outcome, _ := e.index.Test(object, list); outcome != index.Listed {
			return false
		}
	}
	return true
}

// callers has the numbers of the conditions that each list or set may make a record meet.
type callers struct {
	byList map[*index.List]int
	bySpec map[string][]int
	always []int // those with no When
}

func (e *Evaluation) newCallers(conditions []*Condition) callers {
	cs := callers{byList: map[*index.List]int{}, bySpec: map[string][]int{}}
	for n, c := range conditions {
		switch {
		case c.When == nil:
			cs.always = append(cs.always, n)
		case len(c.When.Values) > 0:
			cs.byList[c.When.Values[0]] = n
		default:
			for _, spec := range e.specs[c.When] {
				cs.bySpec[spec] = append(cs.bySpec[spec], n)
			}
		}
	}
	return cs
}

// of returns, in order, the numbers of the conditions that an object may meet.
func (cs callers) of(x *index.Index, object index.Thing, specs []string) []int {
	numbers := slices.Clone(cs.always)
	for list := range x.Fitted(object, true) {
		if n, found := cs.byList[list]; found {
			numbers = append(numbers, n)
		}
	}
	for _, spec := range oai.WithAncestors(specs) {
		numbers = append(numbers, cs.bySpec[spec]...)
	}
	slices.Sort(numbers)
	return slices.Compact(numbers)
}

func caseOf(met []int, conditions []*Condition, known map[string]*Case) *Case {
	key := fmt.Sprint(met)
	if known[key] == nil {
		known[key] = &Case{}
		for _, n := range met {
			known[key].Met = append(known[key].Met, conditions[n])
		}
	}
	return known[key]
}
