package shim

import (
	"encoding/json"
	"strconv"
	"strings"
	"time"
	"unicode"

	"oaisnap/pkg/oai"
)

// Subject says what an answer was about. A page that a token asked for has the
// arguments with which its list began.
type Subject struct {
	Feed       string   `json:"feed,omitempty"`
	Verb       oai.Verb `json:"verb,omitempty"`
	Format     string   `json:"format,omitempty"`
	Identifier string   `json:"identifier,omitempty"`
	Set        string   `json:"set,omitempty"`
	From       string   `json:"from,omitempty"`
	Until      string   `json:"until,omitempty"`
	Refusal    oai.Code `json:"refusal,omitempty"`

	// Progress is set for lists. It is embedded so that a line of the log is flat.
	*Progress
}

// Progress says how far a harvester has come in a list.
type Progress struct {
	Cursor int  `json:"cursor"` // how many items came before this page
	Items  int  `json:"items"`  // how many are on it
	Size   int  `json:"size"`   // how many the list has
	Last   bool `json:"last"`
}

type logLine struct {
	Time      oai.Time `json:"time"`
	Client    string   `json:"client,omitempty"`
	UserAgent string   `json:"agent"`
	Method    string   `json:"method"`
	Path      string   `json:"path"`
	Status    int      `json:"status"`
	Bytes     int      `json:"bytes"`
	Millis    int64    `json:"ms"`
	Subject
	Error string `json:"error,omitempty"`
}

// LogLine returns a line of JSON, without its line end, on a request that came at
// start and has just been answered.
func LogLine(request *Request, response *Response, start time.Time) string {
	line := logLine{
		Time:      oai.TimeOf(start),
		Client:    loggable(request.Client),
		UserAgent: loggable(request.UserAgent),
		Method:    loggable(request.Method),
		Path:      loggable(request.Path),
		Status:    response.Status,
		Millis:    time.Since(start).Milliseconds(),
		Subject:   response.Subject,
	}
	line.Bytes, _ = strconv.Atoi(response.Header["Content-Length"])
	line.Format = loggable(line.Format)
	line.Identifier = loggable(line.Identifier)
	line.Set = loggable(line.Set)
	if response.Err != nil {
		line.Error = loggable(response.Err.Error())
	}
	text, _ := json.Marshal(line) // It holds only strings and numbers.
	return string(text)
}

// loggable cuts a stranger's text short, and replaces what a terminal would obey.
func loggable(text string) string {
	const maxLength = 500
	return strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text[:min(len(text), maxLength)])
}
