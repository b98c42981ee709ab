// Package stdlib holds the modules of Python's standard library that cells can import.
package stdlib

import "warplab/dsl/object"

// Register makes the modules importable.
func Register(r *object.Runtime) {}
