package table

import (
	"archive/zip"
	"bufio"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// An xlsx file is a zip of XML parts. When excelize streams a sheet, it takes bad XML for the
// end of the rows and says nothing of merged cells, so each part is first read through here.

// area is a rectangle of cells that does not simply hold what excelize gives for it.
// Rows count from one, and columns from zero.
type area struct {
	top, bottom, left, right int
	// lacksResult is true of a formula that was saved with no result. Other areas are merged cells.
	lacksResult bool
	text        string // of the first cell, once its row is read
}

// checkSheet returns the areas of the sheet with some relationship id, from the top down.
// It fails if the XML of the sheet or of its texts is damaged. In a workbook that is yet to be calculated, a formula's 0 is no result.
func checkSheet(file, id string, isUncalculated bool) (areas []area, err error) {
	archive, err := zip.OpenReader(file)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	read := func(end string, visit func(xml.Token)) error {
		i := slices.IndexFunc(archive.File, func(f *zip.File) bool {
			return strings.HasSuffix(strings.ToLower("/"+strings.ReplaceAll(f.Name, `\`, "/")), strings.ToLower(end))
		})
		if i < 0 {
			return fmt.Errorf("it lacks the part %s", end)
		}
		return eachToken(archive.File[i], visit)
	}

	var sheet, texts string
	err = read("/workbook.xml.rels", func(token xml.Token) {
		e, _ := token.(xml.StartElement)
		if target := path.Join("/", attribute(e, "Target")); attribute(e, "Id") == id {
			sheet = target
		} else if strings.HasSuffix(attribute(e, "Type"), "/sharedStrings") {
			texts = target
		}
	})
	if err == nil && texts != "" {
		err = read(texts, func(xml.Token) {})
	}
	if err != nil {
		return nil, err
	}

	add := func(cells string, lacksResult bool) {
		first, last, _ := strings.Cut(cells+":"+cells, ":")
		last, _, _ = strings.Cut(last, ":")
		left, top, err := excelize.CellNameToCoordinates(first)
		right, bottom, err2 := excelize.CellNameToCoordinates(last)
		if err == nil && err2 == nil {
			areas = append(areas, area{top: top, bottom: bottom, left: left - 1, right: right - 1, lacksResult: lacksResult})
		}
	}
	var cell xml.StartElement
	var inside string
	var hasFormula, hasValue bool
	err = read(sheet, func(token xml.Token) {
		switch token := token.(type) {
		case xml.StartElement:
			switch inside = token.Name.Local; inside {
			case "mergeCell":
				add(attribute(token, "ref"), false)
			case "c":
				cell, hasFormula, hasValue = token, false, false
			case "f":
				hasFormula = true
			case "v": // Only a text can be an empty result.
				hasValue = attribute(cell, "t") == "str"
			}
		case xml.CharData:
			text := bytes.TrimSpace(token)
			isPlaceholder := isUncalculated && string(text) == "0"
			hasValue = hasValue || inside != "f" && len(text) > 0 && !isPlaceholder
		case xml.EndElement:
			if token.Name.Local == "c" && hasFormula && !hasValue {
				add(attribute(cell, "r"), true)
			}
		}
	})
	slices.SortFunc(areas, func(a, b area) int { return a.top - b.top })
	return areas, err
}

func eachToken(part *zip.File, visit func(xml.Token)) error {
	text, err := part.Open()
	if err != nil {
		return err
	}
	defer text.Close()
	decoder := xml.NewDecoder(bufio.NewReaderSize(text, 64<<10))
	for {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return fmt.Errorf("%s: %w", part.Name, err)
		}
		visit(token)
	}
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}

// overlay lays a sheet's areas over its rows, as those go by.
type overlay struct{ coming, current []area }

// apply gives a row the value of each cell that is merged down into it. Which of several
// columns a merged cell speaks for cannot be told, so all but the first are flawed.
func (o *overlay) apply(r *row) {
	o.current = slices.DeleteFunc(o.current, func(a area) bool { return a.bottom < r.number })
	for ; len(o.coming) > 0 && o.coming[0].top <= r.number; o.coming = o.coming[1:] {
		if a := o.coming[0]; a.top == r.number { // One that starts higher belongs to the header.
			a.text = r.cell(a.left)
			o.current = append(o.current, a)
		}
	}
	if r.width() == 0 {
		return
	}
	for _, a := range o.current {
		switch {
		case a.lacksResult:
			r.flaws = append(r.flaws, flaw{a.left, a.right, "the formula has no result; open the workbook in a spreadsheet program, and save it"})
		case a.text != "":
			r.cells = append(r.cells, make([]string, max(0, a.left+1-len(r.cells)))...)
			r.cells[a.left] = a.text
			r.flaws = append(r.flaws, flaw{a.left + 1, a.right, "the cell is merged with one to its left; unmerge them"})
		}
	}
}
