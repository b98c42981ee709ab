package arch

import (
	"slices"
	"strings"
)

// Source says how far an entry can be trusted.
type Source string

// The sources.
const (
	Measured   Source = "measured"   // by a probe on that card
	Documented Source = "documented" // by NVIDIA
	Estimated  Source = "estimated"  // fitted, carried over from another card, or a choice of the model
	Overridden Source = "set by you"
)

var (
	measuredKeys = strings.Fields(`banks bank_bytes bank_rule coalescing scheduler release clock_mhz
		fp32_lanes fp32_latency int_lanes int_latency int_mul_lanes int_mul_latency fp64_lanes fp64_latency
		special_lanes special_latency`)
	documentedKeys = strings.Fields(`sms max_warps max_blocks max_threads registers register_parts max_registers shared
		block_registers register_unit block_shared shared_unit shared_reserved banks bank_bytes bank_rule coalescing
		schedulers dispatch admit clock_mhz bank_cycles fp32_lanes int_lanes int_mul_lanes fp64_lanes half_lanes
		special_lanes l1_bytes l2_bytes dram_gbps`)
)

func (g *GPU) source(f *field) Source {
	switch {
	case slices.Contains(g.Changed, f.key):
		return Overridden
	case g.Name == measuredPreset && f.fitted != "":
		return f.fitted
	case g.Name == measuredPreset && slices.Contains(measuredKeys, f.key):
		return Measured
	case slices.Contains(documentedKeys, f.key) && !g.undocumented(f.key):
		return Documented
	}
	return Estimated
}

// checkedCards are the presets whose SMs, clock and bandwidth agree with NVIDIA's
// whitepapers, published specifications or deviceQuery's output. From Kepler on, so does L2.
var checkedCards = strings.Fields("gtx480 gtx460 k40 p100 gtx1080 v100 t4 a100 rtx4090 h100")

// undocumented picks out the figures that have a source for other presets but not this one.
func (g *GPU) undocumented(key string) bool {
	checked := slices.Contains(checkedCards, g.Name)
	switch key {
	case "sms", "clock_mhz", "dram_gbps":
		return !checked
	case "l2_bytes":
		return !checked || g.CC < 30
	case "l1_bytes":
		return g.CC < 86 || g.CC == 87
	case "max_registers":
		return g.CC < 20
	case "int_lanes", "special_lanes":
		return g.CC < 30
	case "int_mul_lanes": // a multiply is several instructions on Maxwell and Pascal
		return g.CC < 30 || g.CC >= 50 && g.CC < 70
	case "fp64_lanes":
		return g.CC < 30 || g.CC == 72 || g.CC == 87
	case "half_lanes":
		return g.CC < 53 || g.CC > 80 && g.CC < 90
	}
	return false
}
