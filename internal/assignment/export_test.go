package assignment

// The files as they are written, for the test of their keys.
type (
	Manifest        = manifest
	FaultFile       = faultFile
	EquivalentsList = equivalentsFile
)
