package analysis

import (
	"fmt"
	"time"
)

// maxLead is how far an agent's clock may run ahead, which allows for a wrong time zone.
const maxLead = int64(24 * time.Hour / time.Millisecond)

// CheckTime returns nil unless a time was, on receipt, older than what is kept or too far ahead.
func CheckTime(what string, at, received int64, kept time.Duration) *Fault {
	switch {
	case at < max(received-kept.Milliseconds(), maxLead): // no bucket may begin before 1970, however long the retention
		return &Fault{"too_old", fmt.Errorf("%s, %d in Unix milliseconds, is older than anything that is kept", what, at)}
	case at > received+maxLead:
		return &Fault{"in_the_future", fmt.Errorf("%s, %d in Unix milliseconds, is over a day ahead of the server's clock", what, at)}
	default:
		return nil
	}
}
