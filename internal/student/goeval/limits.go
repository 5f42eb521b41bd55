package goeval

// docs/your-own-lock.md states these limits.

// Limits on a source file. Package bounds has those on its shape.
const (
	maxProblems = 10
	// maxGenericBytes bounds the source of generic functions, counted once for each instantiation.
	maxGenericBytes = 128 << 10
	// maxLowered bounds the steps of a program and the lists that go with them.
	maxLowered = 400_000
	// maxTypeCells bounds the numbers, strings and pointers in a value of one type.
	maxTypeCells = 1 << 14
)

// Limits on one service as it runs. Fuel is about one unit an instruction, and
// more for one that copies or allocates much.
const (
	maxStretchFuel = 3_000_000   // between two commands, sleeps or blocks
	maxFuel        = 100_000_000 // in all
	maxString      = 64 << 10
	maxDepth       = 5000
	maxThreads     = 64 // goroutines, and timers that call a function
	maxConnections = 64 // of a Tx or a PubSub
	maxCommand     = 16 << 10
	maxOutput      = 16 << 10
)

// Limits on all the services of a run or a search together.
const (
	maxMemory = 16 << 20 // bytes that the code can still reach
	maxSent   = 4 << 20  // bytes of different words in commands, short ones aside
	shortWord = 64
)

const (
	// measureEvery is the least that is allocated before live memory is measured again.
	measureEvery     = 256 << 10
	bytesPerFuel     = 16
	bytesPerWalkFuel = 4 * cellBytes
	cellBytes        = 24
	headerBytes      = 48  // what any allocation costs beside its cells
	stackBytes       = 256 // what a call takes of the real stack
)
