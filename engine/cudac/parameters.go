package cudac

import (
	"regexp"
	"slices"
	"strings"

	"warplab/engine/ptx"
)

// nameParameters gives each kernel's parameters the names in the source, which PTX drops.
// A kernel keeps its numbered ones if a macro hides its definition, or if its overloads disagree.
func nameParameters(m *ptx.Module, source string) {
	const group = `\((?:[^()]|\([^()]*\))*\)`
	source = regexp.MustCompile(`(?s)//[^\n]*|/\*.*?\*/|__launch_bounds__\s*`+group).ReplaceAllString(source, " ")
	nested := regexp.MustCompile(`<[^<>]*>|\[[^\]]*\]|` + group)
	declarator := regexp.MustCompile(`\w[\s*&]+(\w+)\s*(?:=.*)?$`)
	definitions := map[string][][]string{}
	for _, d := range regexp.MustCompile(`__global__[\w\s:]*?(\w+)\s*(`+group+`)\s*\{`).FindAllStringSubmatch(source, -1) {
		var names []string
		for parameter := range strings.SplitSeq(nested.ReplaceAllString(d[2][1:len(d[2])-1], " "), ",") {
			name := ""
			if match := declarator.FindStringSubmatch(parameter); match != nil {
				name = match[1]
			}
			names = append(names, name)
		}
		definitions[d[1]] = append(definitions[d[1]], names)
	}
	for _, k := range m.Kernels {
		fitting := slices.DeleteFunc(slices.Clone(definitions[k.Name]), func(names []string) bool { return len(names) != len(k.Names) })
		if fitting = slices.CompactFunc(fitting, slices.Equal); len(fitting) == 1 {
			k.Names = fitting[0]
		}
	}
}
