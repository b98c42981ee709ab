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

// undocumented picks out the figures that NVIDIA gives for other generations but not this one.
func (g *GPU) undocumented(key string) bool {
	switch key {
	case "max_registers":
		return g.CC < 20
	case "int_mul_lanes": // a multiply is several instructions there
		return g.CC < 20 || g.CC >= 50 && g.CC < 70
	case "fp64_lanes":
		return g.CC < 13
	case "half_lanes":
		return g.CC < 53
	}
	return false
}
