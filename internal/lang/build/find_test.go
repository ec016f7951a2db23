package build

import "testing"

// A stamp of the working folder would have a class judged again whenever a file there has changed.
func TestWhatIsMissingLeavesNoStamp(t *testing.T) {
	if stamp := Stamp("", "no-such-program"); stamp != "" {
		t.Errorf("the stamp is %q", stamp)
	}
}
