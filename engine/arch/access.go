package arch

// AccessKind is what a warp does to memory.
type AccessKind uint8

// The kinds of access.
const (
	Load AccessKind = iota
	Store
	Atomic
)

func (k AccessKind) String() string { return [...]string{"load", "store", "atomic"}[k] }

// Access is one warp's request to memory.
type Access struct {
	Addr  [WarpSize]uint32 // byte addresses, aligned to Bytes; an idle lane's may be anything
	Mask  uint32           // the active lanes
	Bytes int              // per lane: 1, 2, 4, 8 or 16
	Kind  AccessKind
}
