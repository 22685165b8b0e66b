package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Refusal is a change that was not made because it would be unsafe. Its message
// says why, and what to do.
type Refusal struct{ Message string }

func (r *Refusal) Error() string { return r.Message }

// Refusef returns a [*Refusal].
func Refusef(format string, args ...any) error {
	return &Refusal{Message: "refused: " + fmt.Sprintf(format, args...)}
}

// Code returns the short code by which a person approves something, given all that
// identifies it. Any other parts, or the same in another order, give another code.
func Code(parts ...string) string {
	const codeBytes = 5
	digest := sha256.New()
	for _, part := range parts {
		fmt.Fprintf(digest, "%d:%s", len(part), part)
	}
	return hex.EncodeToString(digest.Sum(nil)[:codeBytes])
}
