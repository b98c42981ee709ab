package main

import (
	"fmt"
	"net/http"
	"os"
	"runtime"
	"strings"
	"testing"
	"time"

	"warplab/kernel/kerneltest"
)

func TestBareServeOpensTheCourseAndLeavesThisFolderAlone(t *testing.T) {
	f := newFolder(t)
	address, process := kerneltest.Serve(t, f.command("serve", "--port=0"))
	_, token, _ := strings.Cut(process.Printed(), "token=")
	api := kerneltest.API{T: t, Address: address, Token: strings.Fields(token)[0]}
	if !strings.HasPrefix(address, "http://127.0.0.1:") || len(api.Token) < 26 {
		t.Errorf("the defaults should be loopback and a long token: %s", process.Printed())
	}
	api.Call("GET", "/api/contents/"+transposeNotebook, nil, http.StatusOK)
	contains(t, f.read("home/warplab-course/"+transposeNotebook), "transpose")
	if entries, err := os.ReadDir(f.path); err != nil || len(entries) != 1 {
		t.Errorf("got %v, %v beside the home folder", entries, err)
	}
}

func TestCellsStayInsideTheServedFolder(t *testing.T) {
	f := newFolder(t)
	f.write("served/labs/.keep", "")
	f.write("secret.py", "np.save('secret.npy', np.arange(3))")
	f.succeed("run", "secret.py")
	outside := []string{"../../secret.npy", f.join("secret.npy")}
	if runtime.GOOS != "windows" {
		must(t, os.Symlink(f.path, f.join("served/labs/up")))
		outside = append(outside, "up/secret.npy")
	}
	api, _ := f.serve("served")
	id := api.Call("POST", "/api/kernels", map[string]string{"path": "labs"}, http.StatusCreated)["id"]
	c := api.Connect(fmt.Sprint("/api/kernels/", id), "")

	contains(t, c.Execute("np.save('../common.npy', np.arange(3))\nprint(np.load('../common.npy'))").Printed(), "[0 1 2]")
	contains(t, f.read("served/common.npy"), "NUMPY")
	before := f.read("secret.npy")
	for _, path := range outside {
		for _, call := range []string{"np.load(%q)", "np.save(%q, np.zeros(1))", "load_ptx(%q)"} {
			contains(t, c.Execute(fmt.Sprintf(call, path)).Failure(), "PermissionError")
		}
	}
	if f.read("secret.npy") != before {
		t.Error("a cell wrote outside the folder")
	}
	contains(t, c.Execute("%%cuda\n__global__ void k() {}").Failure(), "--allow-compiler")
}

func TestKillDuringASaveLeavesAWholeFile(t *testing.T) {
	f := newFolder(t)
	versions := []string{strings.Repeat("old\n", 1<<20), strings.Repeat("new\n", 1<<20)}
	for round := range 4 {
		f.write(fmt.Sprint(round, "/a.txt"), versions[0])
		api, process := f.serve(fmt.Sprint(round))
		go func() {
			for i := 1; i < 200; i++ {
				if _, _, err := api.Try("PUT", "/api/contents/a.txt", map[string]string{"type": "file", "format": "text", "content": versions[i%2]}); err != nil {
					return
				}
			}
		}()
		// A save is under way from the moment that the folder holds a second file.
		for deadline := time.Now().Add(kerneltest.Patience); time.Now().Before(deadline); {
			if entries, _ := os.ReadDir(f.join(fmt.Sprint(round))); len(entries) > 1 {
				break
			}
		}
		time.Sleep(time.Duration(round) * time.Millisecond)
		must(t, process.Kill())
		<-process.Done
		if got := f.read(fmt.Sprint(round, "/a.txt")); got != versions[0] && got != versions[1] {
			t.Fatalf("the file has %d bytes, and is neither version", len(got))
		}
	}
}
