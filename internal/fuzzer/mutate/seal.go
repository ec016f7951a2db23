package mutate

import (
	"hash/adler32"
	"hash/crc32"
	"slices"
	"strings"

	"github.com/umpire/umpire/internal/lists"
)

// A seal is a checksum at the end of each chunk, or of the whole input. A nil one does nothing.
type seal struct {
	sum func([]byte) uint32
	encoding
	// skip is how many bytes at the start it leaves out.
	skip int
	// chunks is nil if it is of the whole input.
	chunks *chunking
}

func folding(add func(sum, b uint32) uint32) func([]byte) uint32 {
	return func(data []byte) (sum uint32) {
		for _, b := range data {
			sum = add(sum, uint32(b))
		}
		return sum
	}
}

var sums = []func([]byte) uint32{
	crc32.ChecksumIEEE, adler32.Checksum, folding(func(sum, b uint32) uint32 { return sum + b }),
	folding(func(sum, b uint32) uint32 { return sum ^ b }), folding(func(sum, b uint32) uint32 { return sum - b }),
}

// guessSeal returns the one that most examples have, if that is in too many bytes to be chance.
func guessSeal(examples [][]byte, c *chunking) *seal {
	const mostSkipped, evidence = 16, 3
	for _, chunks := range []*chunking{c, nil} {
		for _, e := range slices.Backward(usual) {
			for _, sum := range sums {
				for skip := range mostSkipped + 1 {
					s := &seal{sum, e, skip, chunks}
					fitting := lists.Where(examples, func(data []byte) bool { return slices.Equal(s.mend(data), data) })
					if 2*len(fitting) > len(examples) && s.telling(fitting) >= evidence {
						return s
					}
				}
			}
		}
	}
	return nil
}

// telling counts the bytes of the different checksums, except zeros: a stretch of those is its own sum.
func (s *seal) telling(examples [][]byte) (bytes int) {
	seen := map[string]bool{}
	for _, data := range examples {
		for _, r := range s.parts(data) {
			if sum := (Span{r.To - s.width, r.To}).of(data); !seen[sum] {
				seen[sum], bytes = true, bytes+len(sum)-strings.Count(sum, "\x00")
			}
		}
	}
	return bytes
}

func (s *seal) parts(data []byte) []record {
	all := []record{{Span: Span{0, len(data)}}}
	if s.chunks != nil {
		all, _ = s.chunks.walk(data, Span{min(s.chunks.start, len(data)), len(data)})
	}
	return lists.Where(all, func(r record) bool { return r.To-r.From >= s.skip+s.width })
}

// mend returns the data with the right checksums.
func (s *seal) mend(data []byte) []byte {
	if s == nil {
		return data
	}
	data = slices.Clone(data)
	for _, r := range s.parts(data) {
		at := r.To - s.width
		copy(data[at:], s.bytes(int64(s.sum(data[r.From+s.skip:at]))))
	}
	return data
}
