package format

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"regexp"
	"slices"
	"strings"

	"oaisnap/internal/xmltext"
)

const (
	maxTemplateDepth = 100
	oaiNamespace     = "http://www.openarchives.org/OAI/2.0/"
)

// Compile checks a template, and prepares it for filling in. Errors start with
// name and the line.
func Compile(name, source string, lookup Lookup) (*Template, error) {
	c := compiler{decoder: xml.NewDecoder(strings.NewReader(source)), lookup: lookup, template: &Template{}}
	// The source is text by now, whatever its declaration says of the file.
	c.decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil }
	top, err := c.children(xml.Name{}, scope{namespaces: map[string]string{"xml": "reserved"}})
	if err == nil && (len(top) != 1 || top[0].element == nil) {
		err = errors.New("a template is one element, with nothing beside it")
	}
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, syntax.Line, syntax.Msg)
	}
	if err != nil {
		line, _ := c.decoder.InputPos()
		return nil, fmt.Errorf("%s:%d: %w", name, line, err)
	}
	c.template.root = top[0].element
	return c.template, nil
}

type compiler struct {
	decoder  *xml.Decoder
	lookup   Lookup
	template *Template
}

// scope is what an element inherits from those around it.
type scope struct {
	namespaces map[string]string // by prefix
	depth      int
	inLoop     bool
}

func (s scope) isRoot() bool { return s.depth == 1 }

// written returns a name as it stands in the template.
func written(name xml.Name) string { return strings.TrimPrefix(name.Space+":"+name.Local, ":") }

// children reads up to the end of the element parent, or of the source.
func (c *compiler) children(parent xml.Name, s scope) ([]child, error) {
	var children []child
	for {
		token, err := c.decoder.RawToken()
		switch {
		case errors.Is(err, io.EOF) && s.depth == 0:
			return children, nil
		case errors.Is(err, io.EOF):
			return nil, fmt.Errorf("<%s> is never closed", written(parent))
		case err != nil:
			return nil, err
		}
		switch token := token.(type) {
		case xml.EndElement:
			if token.Name != parent {
				return nil, fmt.Errorf("</%s> does not close <%s>", written(token.Name), written(parent))
			}
			return children, nil
		case xml.StartElement:
			e, err := c.element(token, s)
			if err != nil {
				return nil, err
			}
			children = append(children, child{element: e})
		case xml.CharData:
			if strings.TrimSpace(string(token)) == "" {
				continue
			}
			text, err := c.pieces(string(token), s)
			if err != nil {
				return nil, err
			}
			children = append(children, child{text: text})
		}
	}
}

// element reads an element whose start tag has been read.
func (c *compiler) element(start xml.StartElement, outer scope) (*element, error) {
	s := scope{namespaces: maps.Clone(outer.namespaces), depth: outer.depth + 1, inLoop: outer.inLoop}
	if s.depth > maxTemplateDepth {
		return nil, fmt.Errorf("elements are nested deeper than the limit of %d", maxTemplateDepth)
	}
	e := &element{tags: tagsOf(written(start.Name))}
	var attributes []xml.Attr
	directives := map[string]string{}
	for i, a := range start.Attr {
		name := written(a.Name)
		switch {
		case slices.ContainsFunc(start.Attr[:i], func(earlier xml.Attr) bool { return a.Name == earlier.Name }):
			return nil, fmt.Errorf("the attribute %s stands twice", name)
		case name == "xmlns:t":
		case name == "xmlns":
			e.declare(s, "", a.Value)
		case a.Name.Space == "xmlns":
			e.declare(s, a.Name.Local, a.Value)
		case a.Name.Space == "t":
			directives[a.Name.Local] = a.Value
		default:
			attributes = append(attributes, a)
		}
	}
	// The element must mean the same inside a response as alone.
	switch namespace, declared := s.namespaces[start.Name.Space]; {
	case namespace == "" && (start.Name.Space != "" || s.isRoot()):
		return nil, fmt.Errorf("the namespace of <%s> is not declared", written(start.Name))
	case s.isRoot() && namespace == oaiNamespace:
		return nil, errors.New("the root element must have a namespace other than that of OAI-PMH")
	case s.isRoot():
		c.template.namespace = namespace
	case !declared:
		// Left alone, it would fall into the namespace of the response around it.
		e.declare(s, "", "")
	}
	if err := c.directives(e, directives, &s); err != nil {
		return nil, err
	}
	for _, a := range attributes {
		if err := c.attribute(e, a, s); err != nil {
			return nil, err
		}
	}
	var err error
	e.children, err = c.children(start.Name, s)
	return e, err
}

// declare binds a prefix on an element, whose scope is s.
func (e *element) declare(s scope, prefix, namespace string) {
	s.namespaces[prefix] = namespace
	e.tags.start += " " + strings.TrimSuffix("xmlns:"+prefix, ":") + `="` + xmltext.Escape(namespace) + `"`
}

func (c *compiler) attribute(e *element, a xml.Attr, s scope) error {
	namespace := s.namespaces[a.Name.Space]
	if a.Name.Space != "" && namespace == "" {
		return fmt.Errorf("the namespace of the attribute %s is not declared", written(a.Name))
	}
	if s.isRoot() && namespace == xsi && a.Name.Local == "schemaLocation" {
		// Its words are pairs of a namespace and its schema.
		for pair := range slices.Chunk(strings.Fields(a.Value), 2) {
			if len(pair) == 2 && pair[0] == c.template.namespace {
				c.template.schema = cmp.Or(c.template.schema, pair[1])
			}
		}
	}
	pieces, err := c.pieces(a.Value, s)
	if err != nil {
		return err
	}
	opening := " " + written(a.Name) + `="`
	if len(pieces) == 1 {
		e.tags.start += opening + pieces[0].escaped + `"`
	} else {
		e.attributes = append(e.attributes, attribute{opening: opening, value: pieces})
	}
	return nil
}

var braces = regexp.MustCompile(`\{\{|\}\}|\{[^{}]*\}|\{`)

// pieces cuts a text at its placeholders. The last piece has none.
func (c *compiler) pieces(text string, s scope) ([]piece, error) {
	var pieces []piece
	plain := "" // the text since the last placeholder
	end := 0
	for _, at := range braces.FindAllStringIndex(text, -1) {
		plain += text[end:at[0]]
		end = at[1]
		found := text[at[0]:end]
		if found == "{{" || found == "}}" {
			plain += found[:1]
			continue
		}
		placeholder, err := parseExpression(strings.Trim(found, "{}"), s.inLoop, c.lookup)
		if err != nil {
			return nil, fmt.Errorf("%s: %w; {{ is a brace", found, err)
		}
		pieces = append(pieces, piece{escaped: xmltext.Escape(plain), placeholder: placeholder})
		plain = ""
	}
	return append(pieces, piece{escaped: xmltext.Escape(plain + text[end:])}), nil
}
