package limits_test

import (
	"errors"
	"os"
	"os/exec"
	"runtime"
	"testing"
	"time"

	"warplab/kernel/limits"
)

func TestParseSize(t *testing.T) {
	for text, want := range map[string]int64{"2G": 2 << 30, "512m": 512 << 20, "1.5GiB": 3 << 29, "1 GB": 1e9, "1073741824": 1 << 30} {
		if got, err := limits.ParseSize(text); got != want || err != nil {
			t.Errorf("%q: got %d, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "G", "-1G", "lots"} {
		if _, err := limits.ParseSize(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestJupyterHubsLimitsApplyUnlessOthersAreAskedFor(t *testing.T) {
	t.Setenv("MEM_LIMIT", "268435456")
	t.Setenv("CPU_LIMIT", "0.5")
	if got, err := (limits.Limits{}).Resolve(); got != (limits.Limits{Memory: 256 << 20, CPUs: 0.5}) || err != nil {
		t.Error(got, err)
	}
	asked := limits.Limits{Memory: 200 << 20, CPUs: 3}
	if got, err := asked.Resolve(); got != asked || err != nil {
		t.Error(got, err)
	}
	if _, err := (limits.Limits{Memory: 512}).Resolve(); err == nil {
		t.Error("512 bytes was accepted")
	}
}

func TestProcessThatOutgrowsItsMemoryEnds(t *testing.T) {
	if os.Getenv("OUTGROW") != "" {
		limits.Limits{Memory: limits.MinMemory, CPUs: 0.5}.Enforce()
		if runtime.GOMAXPROCS(0) != 1 {
			t.Fatal("the processor limit was not applied")
		}
		held := make([]byte, 2*limits.MinMemory)
		time.Sleep(time.Minute)
		runtime.KeepAlive(held)
		return
	}
	child := exec.Command(os.Args[0], "-test.run="+t.Name())
	child.Env = append(os.Environ(), "OUTGROW=1")
	printed, err := child.CombinedOutput()
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != limits.ExitOutOfMemory {
		t.Errorf("got %v: %s", err, printed)
	}
}
