package ir

// Line is a line of the user's source.
type Line struct {
	File   string // as tracebacks name it
	Number int    // from 1
	Text   string
	// Function is the one whose source holds the line, if the front end knows.
	Function string
}

// Param is one scalar parameter. An array in Python is several of them.
type Param struct {
	Name    string
	Type    Type
	Pointer bool // known to point into a global buffer
	// Restrict promises that no other parameter reaches the same memory.
	Restrict bool
	// If Bounded, every launch passes an integer from Min to Max.
	Bounded  bool
	Min, Max int64
}

// Layout describes an array, so that messages can name an element.
type Layout struct {
	Name    string
	Element Type  // U8 if unknown
	Shape   []int // row-major; nil for one dimension that fills the memory
}

// Variable is memory that the kernel declares.
type Variable struct {
	Layout
	Space Space
	Bytes int
	Align int
	// Dynamic shared variables all start where the static ones end.
	Dynamic bool
	// Data holds a Constant or Global variable. Launches change a Global one in
	// place, so it outlives them.
	Data []byte
	// Offset is the address in its space. The passes set it, for all but Global.
	Offset int
}

// Print is what an OpPrint writes for one thread, given its sources' bits.
type Print func(args []uint64) string

// Loop is a front end's note on a loop.
type Loop struct {
	Header int32 // the instruction that its back edges branch to
	Line   int32
	// Unroll is 0 to let the compiler decide, UnrollFully, 1 for never, or a factor.
	Unroll int
}

// UnrollFully asks for a loop to be removed by unrolling.
const UnrollFully = -1

// Kernel is a front end's output. Running off the end of Code exits, and a
// register that nothing has written holds any value.
type Kernel struct {
	Name      string
	Params    []Param
	Variables []Variable
	Code      []Instr
	Regs      []Class // by virtual register
	Loops     []Loop

	// Lines holds the whole source in order, lines with no code too.
	Lines  []Line
	Texts  []string
	Prints []Print

	MaxRegisters int // a cap from the source, or 0
	MaxThreads   int // launch bounds, or 0
	MinBlocks    int

	// Optimised says that a compiler's middle end has already unrolled the
	// code, as in PTX.
	Optimised bool
	// Declared says that the code is a declared block's steps, which take no
	// time to fetch and have no parameters to load.
	Declared bool
	// NarrowPointers says that pointers have 32 bits, and reach only the first few windows.
	NarrowPointers bool
	// NeverReturns says that the source has no return statement, so a thread that
	// ends without reaching a barrier was led past it by a branch.
	NeverReturns bool
}

// LoopNote says what became of a loop.
type LoopNote struct {
	Line    int32
	Factor  int    // copies of the body; 1 if it stayed rolled
	Removed bool   // unrolled completely
	Asked   bool   // the source asked for unrolling
	Reason  string // why it was not unrolled, or not as asked
}

// Program is a kernel that is ready to run. Its registers are slots, and it
// ends in an unguarded OpExit or OpBranch.
//
// The engine runs a divergent warp's lowest program counter first, and lanes
// rejoin when they reach the same one. So Code is in topological order, apart
// from back edges; each loop is contiguous and has one back edge, at its end;
// and the code that follows a join comes after both of its arms.
type Program struct {
	Kernel
	Slots       int // storage that a thread needs here, Free values and predicates included
	Registers   int // 32-bit registers that a thread needs on the GPU
	SharedBytes int // static; dynamic shared memory starts here
	LocalBytes  int // per thread, spills included
	SpillBytes  int
	LoopNotes   []LoopNote
}
