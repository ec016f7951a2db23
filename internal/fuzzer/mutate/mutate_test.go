package mutate_test

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/umpire/umpire/gen"
	"github.com/umpire/umpire/internal/fuzzer/mutate"
)

// picture writes chunks as PNG does, after a header with their number. Each is a tag and its data.
func picture(chunks ...string) []byte {
	data := binary.BigEndian.AppendUint16([]byte("PIC"), uint16(len(chunks)))
	for _, chunk := range chunks {
		data = append(binary.BigEndian.AppendUint32(data, uint32(len(chunk)-4)), chunk...)
		data = binary.BigEndian.AppendUint32(data, crc32.ChecksumIEEE([]byte(chunk)))
	}
	return data
}

// chunksOf returns nil unless the data is a sound picture.
func chunksOf(data []byte) (chunks []string) {
	for rest := data[min(len(data), 5):]; len(rest) >= 12; {
		size := int(binary.BigEndian.Uint32(rest)) + 12
		if size > len(rest) {
			return nil
		}
		chunks, rest = append(chunks, string(rest[4:size-4])), rest[size:]
	}
	if !bytes.Equal(picture(chunks...), data) {
		return nil
	}
	return chunks
}

// archive writes a header with the offsets and sizes of a title and of a table, whose rows have 12 bytes.
func archive(title string, rows ...string) []byte {
	data := []byte("ARCH")
	for _, n := range []int{20, len(title), len(rows), 20 + len(title)} {
		data = binary.LittleEndian.AppendUint32(data, uint32(n))
	}
	data = append(data, title...)
	for _, row := range rows {
		data = append(data, (row + strings.Repeat("\x00", 12))[:12]...)
	}
	return data
}

// rowsOf returns nil unless the data is a sound archive.
func rowsOf(data []byte) (rows []string) {
	if len(data) < 20 {
		return nil
	}
	table := min(20+int(binary.LittleEndian.Uint32(data[8:])), len(data))
	for row := range slices.Chunk(data[table:], 12) {
		rows = append(rows, string(row))
	}
	if !bytes.Equal(archive(string(data[20:table]), rows...), data) {
		return nil
	}
	return rows
}

// listOf returns nil unless the data is a count and so many lines.
func listOf(data []byte) []string {
	lines := strings.Split(strings.TrimSuffix(string(data), "\n"), "\n")
	if n, err := strconv.Atoi(lines[0]); err != nil || n != len(lines)-1 {
		return nil
	}
	return lines[1:]
}

var formats = map[string]struct {
	examples [][]byte
	read     func([]byte) []string
	write    func(...string) []byte
}{
	"chunks": {
		[][]byte{picture("HEAD\x00\x01", "NAMEann", "DONE"), picture("HEAD\x00\x02", "NAMEbobby")}, chunksOf, picture,
	},
	"table": {
		[][]byte{archive("spring", "ann", "bob", "cy"), archive("may", "dee", "eve")}, rowsOf,
		func(rows ...string) []byte { return archive("", rows...) },
	},
	"counted lines": {[][]byte{[]byte("2\nann 1\nbob 2\n")}, listOf, func(lines ...string) []byte {
		return fmt.Appendf(nil, "%d\n%s\n", len(lines), strings.Join(lines, "\n"))
	}},
}

func TestChangesReachLargeSoundInputsWithDifferentRecords(t *testing.T) {
	for name, f := range formats {
		in := mutate.Whole(slices.Clone(f.examples[0]))
		material := mutate.Material{Format: mutate.Guess(f.examples)[0], Donor: in}
		sound, most := 0, 0
		for seed := range uint64(1000) {
			records := f.read(mutate.Mutate(gen.Seeded(seed), in, material).Data)
			slices.Sort(records)
			sound, most = sound+min(len(records), 1), max(most, len(slices.Compact(records)))
		}
		if sound < 200 || most < 100 || !bytes.Equal(in.Data, f.examples[0]) {
			t.Errorf("%s: %d of 1000 are sound, with at most %d different records, from %q", name, sound, most, in.Data)
		}
	}
}

func shrunk(examples [][]byte, data []byte, works func([]byte) bool) []byte {
	mutate.Guess(examples)[0].Shrink(data, func(candidate []byte) bool {
		if works(candidate) {
			data = candidate
		}
		return works(candidate)
	}, func() bool { return false })
	return data
}

func TestShrinkingKeepsCountsLengthsAndChecksums(t *testing.T) {
	for name, want := range map[string]string{"chunks": "TAG!", "table": "!", "counted lines": "!"} {
		f := formats[name]
		large := f.write(slices.Concat(slices.Repeat([]string{"NAMEother"}, 50), []string{"NAMEab!cd", "DONE"})...)
		got := shrunk(f.examples, large, func(data []byte) bool {
			return strings.Contains(strings.Join(f.read(data), ""), "!")
		})
		if len(f.read(got)) != 1 || len(got) > len(f.write(want)) {
			t.Errorf("%s shrank to %q", name, got)
		}
	}
}

func TestShrinkingMovesTheOffsetOfALaterSection(t *testing.T) {
	got := shrunk(formats["table"].examples, archive("a long title", "ann", "bob"), func(data []byte) bool {
		return len(rowsOf(data)) == 2
	})
	if want := archive("", "ann", "bob"); !bytes.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestShrinkingUnwrapsAndReplaces(t *testing.T) {
	balanced := func(data []byte) bool {
		return bytes.Count(data, []byte("[")) == bytes.Count(data, []byte("]")) && bytes.Contains(data, []byte("[[[7"))
	}
	deep := strings.Repeat("[", 500) + "7" + strings.Repeat("]", 500)
	if got := shrunk(nil, []byte(deep), balanced); string(got) != "[[[7]]]" {
		t.Errorf("got %q", got)
	}
	unreadable := func(data []byte) bool { _, err := strconv.Atoi(string(data)); return err != nil && len(data) > 0 }
	if got := shrunk(nil, bytes.Repeat([]byte("9"), 4301), unreadable); len(got) != 1 {
		t.Errorf("got %q", got)
	}
}

func TestZerosAreNotTakenForChecksums(t *testing.T) {
	example := []byte("\x05abc\x00\x00\x05def\x00\x00\x05ghi\x00\x00")
	changed := mutate.Whole(bytes.ReplaceAll(example, []byte("\x00\x00"), []byte("\x07\x00")))
	for _, f := range mutate.Guess([][]byte{example}) {
		if got := f.Focused(changed).Data; !bytes.Equal(got, changed.Data) {
			t.Errorf("%q was mended to %q", changed.Data, got)
		}
	}
}
