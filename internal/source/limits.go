package source

// The limits of one submission. Clutter counts toward MaxEntries alone.
const (
	MaxFileSize  = 8 << 20
	MaxTotalSize = 32 << 20
	MaxFiles     = 2000
	// MaxEntries bounds what is listed, before clutter is told from files.
	MaxEntries = 200_000
	// MaxNesting is how many archives may stand one inside the other.
	MaxNesting = 4
	// MaxDepth is how many folders deep a file may lie.
	MaxDepth = 40
	// MaxArchiveMemory bounds, all together, the archives that cannot be read in place:
	// those inside others, and tar files once decompressed.
	MaxArchiveMemory = 128 << 20

	maxNameBytes = 255
	maxPathBytes = 800
	// maxAttachmentSize is the size above which a document, picture or recording is left out.
	maxAttachmentSize = 1 << 20
)
