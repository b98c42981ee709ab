// Package assignments holds the course's graded work. Only the student versions go
// into the binary; they are written from those in instructor/.
package assignments

import (
	"embed"
	"io/fs"
)

//go:generate go run ../../cmd/warplab grade instructor/histogram.ipynb --student student/histogram.ipynb
//go:generate go run ../../cmd/warplab grade instructor/rotate.ipynb --student student/rotate.ipynb
//go:generate go run ../../cmd/warplab grade instructor/row-maximum.ipynb --student student/row-maximum.ipynb

//go:embed student/*.ipynb
var embedded embed.FS

// Student returns the notebooks to hand out.
func Student() fs.FS {
	files, _ := fs.Sub(embedded, "student") // it fails only for a malformed name
	return files
}
