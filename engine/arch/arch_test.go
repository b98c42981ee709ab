package arch

import (
	"encoding/csv"
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"warplab/engine/ir"
)

func preset(t *testing.T, name string) *GPU {
	t.Helper()
	g, err := Preset(name)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

// occupancy.csv holds the answers of cuda_occupancy.h from CUDA 13.0.
func TestOccupancyMatchesNVIDIA(t *testing.T) {
	file, err := os.Open("testdata/occupancy.csv")
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	rows, err := csv.NewReader(file).ReadAll()
	if err != nil || len(rows) < 600 {
		t.Fatal(len(rows), err)
	}
	for _, row := range rows[1:] {
		var n [4]int
		for i := range n {
			n[i], _ = strconv.Atoi(row[i+1])
		}
		g := preset(t, row[0])
		if got := g.Occupancy(n[0], n[1], n[2]).Blocks; got != n[3] {
			t.Errorf("%v: got %d", row, got)
		}
		if err := g.CheckLaunch(ir.Dim{1, 1, 1}, ir.Dim{n[0], 1, 1}, n[1], n[2]); (err == nil) != (n[3] > 0) {
			t.Errorf("%v: CheckLaunch gives %v", row, err)
		}
	}
}

func TestOccupancyBeforeKepler(t *testing.T) {
	for _, c := range []struct {
		gpu                                string
		threads, registers, shared, blocks int
		limiter                            Resource
	}{
		{"g80", 256, 10, 0, 3, ResourceWarps},
		{"g80", 256, 11, 0, 2, ResourceRegisters},
		{"g80", 256, 10, 8192, 2, ResourceShared},
		{"g80", 96, 16, 0, 4, ResourceRegisters},   // three warps count as four
		{"gtx280", 32, 8, 2049, 6, ResourceShared}, // 2,560 bytes each
		{"gtx280", 32, 8, 0, 8, ResourceBlocks},
		{"gtx480", 256, 20, 0, 6, ResourceWarps},
		{"gtx480", 160, 29, 0, 6, ResourceRegisters}, // 1,024 a warp, not 960
		{"gtx480", 352, 29, 0, 2, ResourceRegisters},
		{"gtx480", 32, 64, 0, 0, ResourceRegisters},
	} {
		if o := preset(t, c.gpu).Occupancy(c.threads, c.registers, c.shared); o.Blocks != c.blocks || o.Limiter != c.limiter {
			t.Errorf("%+v: got %d blocks, limited by %s", c, o.Blocks, o.Limiter)
		}
	}
}

func TestEveryPresetIsWithinItsOwnRanges(t *testing.T) {
	for _, name := range Presets() {
		g := preset(t, name)
		for _, e := range g.Entries() {
			same, err := g.With(Override{e.Key, e.Value})
			if err != nil || len(same.Changed) > 0 || e.Doc == "" {
				t.Errorf("%s, %s: %v", name, e.Key, err)
			}
			if e.Source == Measured && name != "h100" {
				t.Errorf("%s claims that %s was measured", name, e.Key)
			}
		}
		if byCC, err := ForCC(g.CC); err != nil || byCC.Name != name || g.CC.Family() == "" {
			t.Errorf("%s is not the preset of CC %s", name, g.CC)
		}
	}
	for _, key := range slices.Concat(measuredKeys, documentedKeys) {
		if lookup(key) == nil {
			t.Errorf("%s has a source but is no entry", key)
		}
	}
	for name, want := range map[string]string{"Fermi": "gtx480", "GTX 480": "gtx480", "RTX-4090": "rtx4090", "HOPPER": "h100"} {
		if got := preset(t, name).Name; got != want {
			t.Errorf("%s is %s", name, got)
		}
	}
}

func TestOverrides(t *testing.T) {
	base := preset(t, "gtx480")
	g, err := base.With(Override{"shared", 96 << 10}, Override{"fp64_lanes", 16}, Override{"bank_rule", "kepler"})
	if err != nil {
		t.Fatal(err)
	}
	if g.BlockShared != 96<<10 || g.Units[UnitFP64].Lanes != 16 || g.BankRule != BanksKepler || base.BankRule != BanksFermi {
		t.Errorf("got %+v", g)
	}
	if want := "gtx480 (shared=98304, bank_rule=kepler, fp64_lanes=16)"; g.String() != want {
		t.Errorf("got %s, want %s", g, want)
	}
}

func TestImpossibleGPUsAreRefused(t *testing.T) {
	for o, want := range map[Override]string{
		{"banks", 0}: "from 1 to 64", {"sms", 1_000_000_000}: "from 1 to 1024", {"sms", "2"}: "whole number",
		{"bank_bytes", 6}: "one of 4, 8", {"scheduler", "gt0"}: `mean "gto"`, {"scheduler", 1}: "one of gto",
		{"shedulers", 2}: `mean "schedulers"`, {"num_sms", 2}: `mean "sms"`, {"coalescing", 1}: "one of strict",
	} {
		_, err := preset(t, "h100").With(o)
		wantError(t, err, want)
	}
	_, err := Preset("gtx48O")
	wantError(t, err, `mean "gtx480"`, "h100")
	_, err = ForCC(40)
	wantError(t, err, "4.0", "3.7, 5.0")
}

func TestImpossibleLaunchesNameTheLimit(t *testing.T) {
	one := ir.Dim{1, 1, 1}
	wantError(t, preset(t, "g80").CheckLaunch(one, ir.Dim{32, 32, 1}, 8, 0), "1024 threads", "512")
	wantError(t, preset(t, "gtx480").CheckLaunch(ir.Dim{65536, 1, 1}, one, 8, 0), "along x", "65535")
	wantError(t, preset(t, "h100").CheckLaunch(ir.Dim{1, 0, 1}, one, 8, 0), "0 blocks along y")
	wantError(t, preset(t, "h100").CheckLaunch(one, ir.Dim{1024, 1, 1}, 65, 0), "73728 registers", "65536")
	wantError(t, preset(t, "k40").CheckLaunch(one, one, 8, 49153), "49153 bytes", "49152")
}

func TestMissingFeaturesNameTheirFirstGeneration(t *testing.T) {
	for _, c := range []struct {
		in           ir.Instr
		lacks, first string
	}{
		{ir.Instr{Op: ir.OpShuffle}, "gtx460", "gtx680"},
		{ir.Instr{Op: ir.OpMul, Type: ir.F64}, "gt240", "gtx280"},
		{ir.Instr{Op: ir.OpAtomic, Type: ir.S32}, "g80", "9800gtx"},
		{ir.Instr{Op: ir.OpAtomic, Type: ir.S32, Space: ir.Shared}, "9800gtx", "gt240"},
	} {
		k := &ir.Kernel{Code: []ir.Instr{c.in}, Lines: []ir.Line{{Number: 7}}}
		first := preset(t, c.first)
		err := preset(t, c.lacks).CheckFeatures(k)
		wantError(t, err, "line 7", first.CC.String(), first.CC.Family())
		if e, ok := errors.AsType[*ir.Error](err); !ok || e.Kind != ir.CompileError || first.CheckFeatures(k) != nil {
			t.Errorf("%s: got %v", c.in.Op, err)
		}
	}
}
