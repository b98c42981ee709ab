package cudac

import (
	"regexp"
	"strings"

	"warplab/engine/ir"
	"warplab/engine/ptx"
)

var declaredTypes = map[string]ir.Type{
	"float": ir.F32, "float2": ir.F32, "float3": ir.F32, "float4": ir.F32, "double": ir.F64, "double2": ir.F64, "half": ir.F16, "__half": ir.F16,
	"char": ir.S8, "signed char": ir.S8, "unsigned char": ir.U8, "short": ir.S16, "unsigned short": ir.U16,
	"int": ir.S32, "int2": ir.S32, "int3": ir.S32, "int4": ir.S32, "unsigned": ir.U32, "unsigned int": ir.U32,
	"long long": ir.S64, "unsigned long long": ir.U64, "unsigned long long int": ir.U64, "size_t": ir.U64,
	"int8_t": ir.S8, "uint8_t": ir.U8, "int16_t": ir.S16, "uint16_t": ir.U16,
	"int32_t": ir.S32, "uint32_t": ir.U32, "int64_t": ir.S64, "uint64_t": ir.U64,
}

// typeVariables gives the module's variables the types that the source spells out.
// PTX declares arrays as bytes and integers as unsigned, so the host would otherwise see a guess.
func typeVariables(m *ptx.Module, source string) {
	qualifiers := regexp.MustCompile(`\b(__constant__|__device__|__managed__|const|volatile|static)\b`)
	declared := map[string]ir.Type{}
	for _, d := range regexp.MustCompile(`__(?:constant|device|managed)__([\w\s]*?)\s(\w+)\s*[\[=;,]`).FindAllStringSubmatch(source, -1) {
		declared[d[2]] = declaredTypes[strings.Join(strings.Fields(qualifiers.ReplaceAllString(d[1], "")), " ")]
	}
	for _, v := range m.Variables {
		if t := declared[v.Name]; t != ir.NoType && v.Bytes%t.Size() == 0 {
			v.Element = t
		}
	}
}
