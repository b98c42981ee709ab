package ptx

import (
	"strings"

	"github.com/ianlancetaylor/demangle"

	"warplab/engine/ir"
)

// A cppName is what a mangled symbol says.
type cppName struct {
	plain, qualified, signature string
	parameters                  []demangle.AST
}

// readName takes a symbol apart. One that is not mangled stands for itself.
func readName(symbol string) cppName {
	const longest = 4096
	name := cppName{plain: symbol, qualified: symbol, signature: symbol}
	if len(symbol) > longest {
		return name
	}
	text := func(a demangle.AST) string { return demangle.ASTToString(a, demangle.MaxLength(12)) }
	head, err := demangle.ToAST(symbol, demangle.NoParams)
	if err != nil {
		return name
	}
	name.plain, name.qualified = text(innermost(head)), text(head)
	if tagged := strings.Index(name.qualified, "[abi:"); tagged >= 0 { // Numba's tags are no part of the name
		name.qualified = name.qualified[:tagged]
		return name
	}
	if whole, err := demangle.ToAST(symbol); err == nil {
		if typed, ok := whole.(*demangle.Typed); ok {
			name.signature = strings.TrimPrefix(text(whole), "void ")
			if function, ok := typed.Type.(*demangle.FunctionType); ok {
				name.parameters = function.Args
			}
		}
	}
	return name
}

func innermost(a demangle.AST) demangle.AST {
	switch a := a.(type) {
	case *demangle.Qualified:
		return innermost(a.Name)
	case *demangle.Template:
		return innermost(a.Name)
	case *demangle.TaggedName:
		return innermost(a.Name)
	}
	return a
}

var cppTypes = map[string]ir.Type{
	"short": ir.S16, "unsigned short": ir.U16, "int": ir.S32, "unsigned int": ir.U32,
	"long long": ir.S64, "unsigned long long": ir.U64, "float": ir.F32, "double": ir.F64, "__half": ir.F16,
}

// cppType reads a parameter's type. The element is NoType unless it is a plain number wider than a byte.
func cppType(a demangle.AST) (element ir.Type, pointer bool) {
	switch a := a.(type) {
	case *demangle.TypeWithQualifiers:
		return cppType(a.Base)
	case *demangle.PointerType:
		if element, nested := cppType(a.Base); !nested {
			return element, true
		}
		return ir.NoType, true
	case *demangle.BuiltinType:
		return cppTypes[a.Name], false
	case *demangle.Name:
		return cppTypes[a.Name], false
	}
	return ir.NoType, false
}
