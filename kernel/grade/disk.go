package grade

import (
	"io/fs"
	"os"
	"path/filepath"
	"time"
)

// exitDiskFull is the status of a worker whose student wrote too much.
const exitDiskFull = 88

// watchDisk ends the process once a folder has grown by as much as a submission may
// hold. The whole class shares the disk.
func watchDisk(dir string) {
	filesBefore, bytesBefore := measure(dir)
	for range time.Tick(100 * time.Millisecond) {
		if files, bytes := measure(dir); files-filesBefore > maxFiles || bytes-bytesBefore > maxFolderBytes {
			os.Exit(exitDiskFull)
		}
	}
}

func measure(dir string) (files, bytes int64) {
	_ = filepath.WalkDir(dir, func(_ string, entry fs.DirEntry, err error) error { // what cannot be read is not counted
		if err != nil {
			return nil
		}
		if info, err := entry.Info(); err == nil {
			files, bytes = files+1, bytes+info.Size()
		}
		return nil
	})
	return files, bytes
}
