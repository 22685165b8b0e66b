package soap

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"net/url"
	"strings"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"oaisnap/pkg/serve/shim"
)

const (
	envelopeNamespace = "http://schemas.xmlsoap.org/soap/envelope/"
	// nextActor addresses a header to whoever gets the message.
	nextActor = "http://schemas.xmlsoap.org/soap/actor/next"
)

type envelope struct {
	XMLName xml.Name
	Header  struct {
		Entries []headerEntry `xml:",any"`
	} `xml:"http://schemas.xmlsoap.org/soap/envelope/ Header"`
	Body struct {
		Calls []element `xml:",any"`
	} `xml:"http://schemas.xmlsoap.org/soap/envelope/ Body"`
}

type headerEntry struct {
	XMLName        xml.Name
	Actor          string `xml:"http://schemas.xmlsoap.org/soap/envelope/ actor,attr"`
	MustUnderstand bool   `xml:"http://schemas.xmlsoap.org/soap/envelope/ mustUnderstand,attr"`
}

// An element is a verb, or one of its arguments.
type element struct {
	XMLName  xml.Name
	Text     string    `xml:",chardata"`
	Children []element `xml:",any"`
}

// parseCall returns the OAI-PMH query that an envelope asks for. Whether the verb
// and its arguments are legal is for the shim to say.
func parseCall(body []byte) (query string, problem *fault) {
	if len(body) > shim.MaxRequest {
		return "", clientFault("The request is over the limit of %d bytes.", shim.MaxRequest)
	}
	var message envelope
	if err := decode(body, &message); err != nil {
		return "", clientFault("The request is not a SOAP envelope: %v.", err)
	}
	switch {
	case message.XMLName.Local != "Envelope":
		return "", clientFault("The request is not a SOAP envelope: it starts with %.40q.", message.XMLName.Local)
	case message.XMLName.Space != envelopeNamespace:
		return "", &fault{code: "VersionMismatch", reason: "The envelope must be of SOAP 1.1, in the namespace " + envelopeNamespace}
	case len(message.Body.Calls) != 1:
		return "", clientFault("The Body must hold one element, such as Identify.")
	}
	for _, entry := range message.Header.Entries {
		if entry.MustUnderstand && (entry.Actor == "" || entry.Actor == nextActor) {
			return "", &fault{code: "MustUnderstand", reason: "The header " + entry.XMLName.Local + " is not understood."}
		}
	}
	call := message.Body.Calls[0]
	if strings.TrimSpace(call.Text) != "" {
		return "", clientFault("%.40s must hold its arguments as elements.", call.XMLName.Local)
	}
	arguments := url.Values{"verb": {call.XMLName.Local}}
	for _, argument := range call.Children {
		if len(argument.Children) > 0 {
			return "", clientFault("The argument %.40s must hold only text.", argument.XMLName.Local)
		}
		arguments.Add(argument.XMLName.Local, strings.TrimSpace(argument.Text))
	}
	return arguments.Encode(), nil
}

// decode reads a message, which must be well-formed and have no DTD.
func decode(body []byte, message *envelope) error {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), body)
	if err != nil {
		return err
	}
	newDecoder := func() *xml.Decoder {
		decoder := xml.NewDecoder(bytes.NewReader(text))
		decoder.CharsetReader = asUTF8
		return decoder
	}
	for scanner := newDecoder(); ; {
		token, err := scanner.Token()
		if errors.Is(err, io.EOF) {
			return newDecoder().Decode(message)
		}
		if err != nil {
			return err
		}
		if _, isDTD := token.(xml.Directive); isDTD {
			return errors.New("it has a DTD, which SOAP forbids")
		}
	}
}

func asUTF8(label string, input io.Reader) (io.Reader, error) {
	if strings.EqualFold(label, "UTF-16") {
		return input, nil // It was decoded by its byte order mark.
	}
	encoding, err := htmlindex.Get(label)
	if err != nil {
		return nil, err
	}
	return encoding.NewDecoder().Reader(input), nil
}
