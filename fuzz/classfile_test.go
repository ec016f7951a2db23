package fuzz

import (
	"slices"
	"testing"

	"github.com/umpire/umpire/internal/lang/java/jvm/classfile"
)

// FuzzClassFile checks that retargeting a call in any readable class changes that call alone,
// and that a reopened class can be read.
func FuzzClassFile(f *testing.F) {
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x3d\x00\x09" +
		"\x01\x00\x01A\x07\x00\x01\x01\x00\x04exit\x01\x00\x04(I)V\x0c\x00\x03\x00\x04\x0a\x00\x02\x00\x05" +
		"\x05longlong" +
		"\x00\x21\x00\x02\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00"))
	f.Add([]byte("\xca\xfe\xba\xbe\x00\x00\x00\x3d\xff\xff\x01\xff\xff"))
	f.Fuzz(func(t *testing.T, data []byte) {
		before, err := classfile.Parse(data)
		if err != nil || len(before.Refs) == 0 {
			return
		}
		for _, m := range before.Methods {
			before.Uses(m)
		}
		if reopened, ok := before.Reopen("again"); ok {
			after, err := classfile.Parse(reopened)
			if err != nil || slices.ContainsFunc(after.Methods, func(m classfile.Member) bool {
				return m.Name == classfile.Initialiser
			}) {
				t.Fatalf("reopened as %+v: %v", after, err)
			}
		}
		from := before.Refs[0]
		changed, ok := before.Retarget(from, "B")
		if !ok {
			return
		}
		after, err := classfile.Parse(changed)
		if err != nil || after.Name != before.Name || len(after.Refs) != len(before.Refs) {
			t.Fatalf("became %+v: %v", after, err)
		}
		for i, want := range before.Refs {
			if want.Owner == from.Owner && want.Name == from.Name && want.Type == from.Type {
				want.Owner = "B"
			}
			if after.Refs[i] != want {
				t.Fatalf("reference %d is %+v, want %+v", i, after.Refs[i], want)
			}
		}
	})
}
