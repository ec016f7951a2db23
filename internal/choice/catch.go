package choice

import (
	"fmt"
	"runtime"
)

// Catch, when deferred, turns a panic into "could not judge". A generator, having no
// other way, may panic with an error on purpose; that error is passed on as it is.
func Catch(err *error) {
	switch p := recover().(type) {
	case nil:
	case runtime.Error:
		*err = fmt.Errorf("the check panicked: %w", p)
	case error:
		*err = p
	default:
		*err = fmt.Errorf("the check panicked: %v", p)
	}
}
