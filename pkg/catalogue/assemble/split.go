package assemble

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"oaisnap/pkg/edm"
)

// Split makes several values of a text that holds them with separators between.
type Split struct {
	Property   edm.Property
	Separators []string
}

// Check refuses a rule that could not work, or could loosen a record's rights.
func (s Split) Check() error {
	if s.Property.Element() == edm.RightsText {
		return fmt.Errorf("%s cannot be split, since a part of a statement may allow more than the whole", s.Property)
	}
	if len(s.Separators) == 0 || slices.Contains(s.Separators, "") {
		return errors.New("a separator is empty; write it in quotes, as in ';'")
	}
	return nil
}

// Separators returns those of the splits by property, so that the graph gives rules the same pieces as a record has.
func (r *Rules) Separators() map[edm.Property][]string {
	separators := map[edm.Property][]string{}
	for _, rule := range r.Splits {
		separators[rule.Property] = append(separators[rule.Property], rule.Separators...)
	}
	return separators
}

// addPieces adds the values in a text, in their order, and reports whether it had a separator.
func (b *resourceBuilder) addPieces(v *edm.Value, from origin) bool {
	for _, rule := range b.assembler.rules.Splits {
		if rule.Property != v.Property {
			continue
		}
		for _, separator := range rule.Separators {
			if !strings.Contains(v.Text, separator) {
				continue
			}
			start := len(b.values)
			wasInList := b.inList
			b.inList = true
			for text := range strings.SplitSeq(v.Text, separator) {
				piece := edm.Value{Property: v.Property, Text: strings.TrimSpace(text), Lang: v.Lang, Datatype: v.Datatype}
				if !edm.IsEmpty(piece.Text) {
					b.addValue(&piece, from) // This looks for the other separators.
				}
			}
			b.inList = wasInList
			if !wasInList {
				b.pieces = append(b.pieces, b.cutFrom(start))
			}
			return true
		}
	}
	return false
}
