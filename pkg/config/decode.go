package config

import (
	"bytes"
	"errors"
	"io"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/agnivade/levenshtein"
	"go.yaml.in/yaml/v3"

	"oaisnap/internal/xmltext"
)

// selfDecoder is a key that can be written in more than one form.
type selfDecoder interface {
	decode(l *loader, n *yaml.Node, path string)
}

var yamlError = regexp.MustCompile(`^yaml: (?:line (\d+): )?(.*)`)

// parseYAML decodes the one document of a file, and returns its root. That of a file with
// only comments is empty.
func parseYAML[T any](l *loader, source []byte, to *T) *yaml.Node {
	l.lines = strings.Split(string(source), "\n")
	root := &yaml.Node{}
	decoder := yaml.NewDecoder(bytes.NewReader(source))
	for first := true; ; first = false {
		var document yaml.Node
		err := decoder.Decode(&document)
		switch {
		case errors.Is(err, io.EOF):
			return root
		case err != nil:
			line, message := 0, err.Error()
			if m := yamlError.FindStringSubmatch(message); m != nil {
				line, _ = strconv.Atoi(m[1]) // The library leaves out line 1.
				message = m[2]
			}
			l.fail(text{line: max(line, 1)}, "%s (indent with spaces, and put patterns and other values with punctuation in single quotes)", message)
			return root
		case first:
			root = document.Content[0]
			decodeInto(l, root, to, "")
		case document.Content[0].Tag != "!!null":
			l.fail(text{line: document.Content[0].Line}, "a second document starts here; remove the --- above it")
		}
	}
}

// decodeInto fills in one of the types of file.go. The YAML library's own decoding would lose
// the lines of values, and speak of Go types in its errors. The path names the key in messages.
func decodeInto[T any](l *loader, n *yaml.Node, to *T, path string) {
	l.decode(n, reflect.ValueOf(to).Elem(), path)
}

func (l *loader) decode(n *yaml.Node, to reflect.Value, path string) {
	if n.Alias != nil {
		n = n.Alias
	}
	if n.Tag == "!!null" || l.err != nil {
		return
	}
	at := text{line: n.Line}
	switch target := to.Addr().Interface().(type) {
	case *text:
		if n.Kind != yaml.ScalarNode {
			l.fail(at, "%s takes one value; put it in quotes if it has brackets, braces or a colon and a space", path)
		} else if !xmltext.Legal(n.Value) {
			l.fail(at, "%s has a control character; in double quotes a backslash starts an escape, so use single quotes", path)
		}
		*target = text{strings.TrimSpace(n.Value), n.Line}
	case *bool:
		if n.Decode(target) != nil {
			l.fail(at, "%s is true or false", path)
		}
	case *[]pair:
		*target = decodeEntries[text](l, n, path)
		for _, p := range *target {
			if len(p.values) == 0 {
				l.fail(p.key, "%s has no value", p.key.value)
			}
		}
	case *[]namedFeed:
		l.eachKey(n, path, func(name text, value *yaml.Node) {
			f := namedFeed{name: name}
			decodeInto(l, value, &f.keys, path+"."+name.value)
			*target = append(*target, f)
		})
	case selfDecoder:
		target.decode(l, n, path)
	default:
		if to.Kind() == reflect.Struct {
			l.decodeStruct(n, to, path)
			return
		}
		// One item will do for a list of one.
		items := []*yaml.Node{n}
		if n.Kind == yaml.SequenceNode {
			items = slices.DeleteFunc(slices.Clone(n.Content), func(item *yaml.Node) bool { return item.Tag == "!!null" && item.Value == "" })
		}
		to.Set(reflect.MakeSlice(to.Type(), len(items), len(items)))
		for i, item := range items {
			if item.Tag == "!!null" && item.Value != "" {
				item.Tag = "!!str" // In a list, NULL is a word that an export writes.
			}
			l.decode(item, to.Index(i), path)
		}
	}
}

// decodeEntries reads a mapping whose keys the user chooses.
func decodeEntries[V any](l *loader, n *yaml.Node, path string) (entries []keyed[V]) {
	l.eachKey(n, path, func(key text, value *yaml.Node) {
		entry := keyed[V]{key: key}
		decodeInto(l, value, &entry.values, key.value)
		entries = append(entries, entry)
	})
	return entries
}

// decodeStruct fills in the fields of a struct by their tags.
func (l *loader) decodeStruct(n *yaml.Node, to reflect.Value, path string) {
	var keys, required []string
	for field := range to.Type().Fields() {
		key, isRequired := strings.CutSuffix(field.Tag.Get("key"), ",required")
		keys = append(keys, key)
		if isRequired {
			required = append(required, key)
		}
	}
	l.eachKey(n, path, func(key text, value *yaml.Node) {
		name := strings.TrimPrefix(path+"."+key.value, ".")
		if i := slices.Index(keys, key.value); i >= 0 {
			l.decode(value, to.Field(i), name)
		} else {
			l.fail(key, "unknown key %s; %s", name, suggest(key.value, keys))
		}
	})
	for _, key := range required {
		if to.Field(slices.Index(keys, key)).IsZero() {
			l.fail(text{line: n.Line}, "%s needs the key %s", path, key)
		}
	}
}

func (l *loader) eachKey(n *yaml.Node, path string, do func(key text, value *yaml.Node)) {
	if n.Kind != yaml.MappingNode {
		if path == "" {
			path = "the file"
		}
		l.fail(text{line: n.Line}, `%s takes lines of the form "key: value", with a space after the colon`, path)
		return
	}
	lines := map[string]int{}
	for entry := range slices.Chunk(n.Content, 2) {
		key := text{entry[0].Value, entry[0].Line}
		if first := lines[key.value]; first != 0 {
			l.fail(key, "%s already stands on line %d", key.value, first)
		}
		lines[key.value] = key.line
		do(key, entry[1])
	}
}

// suggest names the choice that a misspelt word is near, or else all of them.
func suggest(word string, choices []string) string {
	word = strings.ToLower(word[:min(len(word), 100)])
	distance := func(choice string) int { return levenshtein.ComputeDistance(word, strings.ToLower(choice)) }
	nearest := slices.MinFunc(choices, func(a, b string) int { return distance(a) - distance(b) })
	if distance(nearest) <= max(2, len(nearest)/2) || len(choices) > 30 {
		return "did you mean " + nearest + "?"
	}
	return "the choices are " + strings.Join(choices, ", ")
}

// valueAt returns the value under some nested keys, or nil.
func valueAt(n *yaml.Node, keys ...string) *yaml.Node {
	if n.Alias != nil {
		n = n.Alias
	}
	if len(keys) == 0 {
		return n
	}
	for i := 0; n.Kind == yaml.MappingNode && i < len(n.Content); i += 2 {
		if n.Content[i].Value == keys[0] {
			return valueAt(n.Content[i+1], keys[1:]...)
		}
	}
	return nil
}
