package oai

import (
	"maps"
	"net/url"
	"slices"
	"strings"
)

// Request is a request whose arguments are legal for its verb. An empty string
// is an absent argument.
type Request struct {
	Verb                    Verb
	Identifier, Prefix, Set string
	From, Until             string // as they were sent
	Token                   string

	// The first and last datestamps that a list may hold.
	Earliest, Latest Time
}

type argument struct {
	name  string
	value *string
}

func (r *Request) arguments() [6]argument {
	return [...]argument{
		{"identifier", &r.Identifier}, {"metadataPrefix", &r.Prefix}, {"set", &r.Set},
		{"from", &r.From}, {"until", &r.Until}, {"resumptionToken", &r.Token},
	}
}

// Rule says which arguments a verb takes.
type Rule struct {
	Verb     Verb
	Required []string // unless there is a resumptionToken
	Optional []string
}

// Resumable reports whether the verb takes a resumptionToken.
func (r Rule) Resumable() bool { return r.takes("resumptionToken") }

func (r Rule) takes(name string) bool {
	return slices.Contains(r.Required, name) || slices.Contains(r.Optional, name)
}

var grammar = []Rule{
	{Verb: Identify},
	{Verb: ListMetadataFormats, Optional: []string{"identifier"}},
	{Verb: ListSets, Optional: []string{"resumptionToken"}},
	{Verb: ListIdentifiers, Required: []string{"metadataPrefix"}, Optional: []string{"set", "from", "until", "resumptionToken"}},
	{Verb: ListRecords, Required: []string{"metadataPrefix"}, Optional: []string{"set", "from", "until", "resumptionToken"}},
	{Verb: GetRecord, Required: []string{"identifier", "metadataPrefix"}},
}

// Grammar returns the rule of each verb.
func Grammar() []Rule { return slices.Clone(grammar) }

// ParseRequest reads a URL-encoded query. Its error is an [*Error], badVerb or
// badArgument, and comes with the zero Request: those two echo no arguments.
func ParseRequest(query string) (Request, error) {
	values, malformed := ParseQuery(query)
	verbs := values["verb"]
	if len(verbs) != 1 {
		return Request{}, Errorf(BadVerb, "The request needs exactly one verb, such as verb=Identify.")
	}
	r := Request{Verb: Verb(verbs[0])}
	rule := slices.IndexFunc(grammar, func(rule Rule) bool { return rule.Verb == r.Verb })
	if rule < 0 {
		return Request{}, Errorf(BadVerb, "%.40q is not an OAI-PMH verb.", verbs[0])
	}
	if malformed != nil {
		return Request{}, Errorf(BadArgument, "The request is not URL-encoded: %v.", malformed)
	}
	delete(values, "verb")
	if err := r.take(values, grammar[rule]); err != nil {
		return Request{}, err
	}
	return r, nil
}

// ParseQuery is [url.ParseQuery], except that a semicolon is data and that
// empty arguments, which forms send, count as absent.
func ParseQuery(query string) (url.Values, error) {
	values, err := url.ParseQuery(strings.ReplaceAll(query, ";", "%3B"))
	for name, list := range values {
		values[name] = slices.DeleteFunc(list, func(v string) bool { return v == "" })
		if len(values[name]) == 0 {
			delete(values, name)
		}
	}
	return values, err
}

// RestorePlus mends an identifier that was sent unencoded. Identifiers hold no
// spaces, so each one was a plus sign.
func RestorePlus(identifier string) string { return strings.ReplaceAll(identifier, " ", "+") }

// take moves the arguments from values into the request, and checks them.
func (r *Request) take(values url.Values, rule Rule) (err error) {
	given := len(values)
	for _, a := range r.arguments() {
		list := values[a.name]
		if len(list) == 0 || !rule.takes(a.name) {
			continue
		}
		if len(list) > 1 {
			return Errorf(BadArgument, "The argument %s is repeated.", a.name)
		}
		*a.value = list[0]
		delete(values, a.name)
	}
	if len(values) > 0 {
		return Errorf(BadArgument, "%s takes no argument %.40q.", r.Verb, slices.Min(slices.Collect(maps.Keys(values))))
	}
	if r.Token != "" && given > 1 {
		return Errorf(BadArgument, "A resumptionToken goes with no argument but the verb.")
	}
	for _, a := range r.arguments() {
		if r.Token == "" && *a.value == "" && slices.Contains(rule.Required, a.name) {
			return Errorf(BadArgument, "%s needs the argument %s.", r.Verb, a.name)
		}
	}

	r.Identifier = RestorePlus(r.Identifier)
	if r.Prefix != "" && !ValidPrefix(r.Prefix) {
		return Errorf(BadArgument, "%.40q is not a legal metadataPrefix.", r.Prefix)
	}
	if r.Set != "" && !ValidSetSpec(r.Set) {
		return Errorf(BadArgument, "%.40q is not a legal setSpec.", r.Set)
	}

	r.Earliest = MinTime
	r.Latest = MaxTime
	if r.From != "" {
		r.Earliest, err = ParseTime(r.From)
		if err != nil {
			return Errorf(BadArgument, "from: %v.", err)
		}
	}
	if r.Until != "" {
		r.Latest, err = ParseTime(r.Until)
		if err != nil {
			return Errorf(BadArgument, "until: %v.", err)
		}
	}
	if len(r.Until) == dayLength {
		r.Latest += 24*60*60 - 1
	}
	if r.From != "" && r.Until != "" && len(r.From) != len(r.Until) {
		return Errorf(BadArgument, "from and until must have the same granularity.")
	}
	if r.Earliest > r.Latest {
		return Errorf(BadArgument, "from is later than until.")
	}
	return nil
}
