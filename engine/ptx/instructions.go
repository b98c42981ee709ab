package ptx

import (
	"slices"
	"strings"
	"sync"

	"warplab/engine/ir"
)

// instructions finds the function that lowers an opcode. It is a variable that
// init sets, because calls lower instructions in their turn.
var instructions func(opcode string) func(*lowerer)

func init() {
	table := sync.OnceValue(instructionTable)
	instructions = func(opcode string) func(*lowerer) { return table()[opcode] }
}

func instructionTable() map[string]func(*lowerer) {
	type L = *lowerer
	table := map[string]func(L){
		"add": arithmetic(ir.OpAdd, 2), "sub": arithmetic(ir.OpSub, 2), "div": arithmetic(ir.OpDiv, 2), "rem": arithmetic(ir.OpRem, 2),
		"mul": arithmetic(ir.OpMul, 2), "mad": arithmetic(ir.OpMad, 3), "fma": arithmetic(ir.OpMad, 3),
		"neg": arithmetic(ir.OpNeg, 1), "abs": arithmetic(ir.OpAbs, 1), "min": arithmetic(ir.OpMin, 2), "max": arithmetic(ir.OpMax, 2),
		"addc": L.withCarry, "subc": L.withCarry, "madc": L.withCarry,
		"mul24": L.multiply24, "mad24": L.multiply24, "sad": L.absoluteDifference, "dp4a": L.dot4, "dp2a": L.dot2,

		"sqrt": floatFunction(ir.OpSqrt, ir.NoMode), "rcp": floatFunction(ir.OpRcp, ir.NoMode),
		"rsqrt": floatFunction(ir.OpMath, ir.Rsqrt), "tanh": floatFunction(ir.OpMath, ir.Tanh),
		"sin": floatFunction(ir.OpMath, ir.Sin), "cos": floatFunction(ir.OpMath, ir.Cos),
		"ex2": floatFunction(ir.OpMath, ir.Exp2), "lg2": floatFunction(ir.OpMath, ir.Log2),
		"copysign": L.copySign, "testp": L.classify,

		"and": logic(ir.OpAnd, 2), "or": logic(ir.OpOr, 2), "xor": logic(ir.OpXor, 2), "not": logic(ir.OpNot, 1),
		"cnot": L.logicalNot, "lop3": L.lop3, "shl": L.shift, "shr": L.shift, "shf": L.funnel, "prmt": L.permute,
		"popc": bitCount(ir.OpPopc), "clz": bitCount(ir.OpClz), "brev": bitCount(ir.OpBrev),
		"bfe": L.extractField, "bfi": L.insertField, "bfind": L.findBit, "fns": L.findNthBit, "bmsk": L.bitMask, "szext": L.extendField,

		"setp": L.setPredicate, "set": L.set, "selp": L.selectByPredicate, "slct": L.selectBySign,
		"mov": L.mov, "cvt": L.convert, "cvta": L.convertAddress, "isspacep": L.inSpace,

		"ld": L.load, "ldu": L.load, "st": L.store, "atom": L.atomic, "red": L.atomic, "cp": L.copyAsync, "tex": L.texture,
		"membar": L.fence, "fence": L.fence, "createpolicy": L.createPolicy,
		"prefetch": L.hint, "prefetchu": L.hint, "applypriority": L.hint, "discard": L.hint, "pmevent": L.hint, "griddepcontrol": L.hint,

		"shfl": L.shuffle, "vote": L.vote, "match": L.match, "redux": L.reduce, "activemask": L.activeMask, "elect": L.elect,
		"bar": L.barrier, "barrier": L.barrier,

		"bra": L.branch, "brx": L.branchIndexed, "call": L.call, "ret": L.ret, "exit": L.exit,
		"trap": L.trap, "brkpt": L.trap, "nanosleep": L.sleep,
	}
	for name := range videoOperations {
		table[name] = L.video
		table[name+"2"], table[name+"4"] = L.videoSIMD, L.videoSIMD
	}
	return table
}

// Why instructions are refused.
const (
	tensorCores = "tensor cores are not simulated"
	bulkCopies  = "the tensor memory accelerator (TMA) is not simulated"
	clusters    = "thread block clusters are not simulated"
	surfaces    = "surfaces are not simulated; use a global array"
	textures    = "only plain fetches from 1-D textures are simulated"
	stack       = "a thread's memory must have a size that is known when it is compiled"
)

var refusedOpcodes = map[string]string{
	"mma": tensorCores, "wmma": tensorCores, "wgmma": tensorCores, "tcgen05": tensorCores,
	"ldmatrix": tensorCores, "stmatrix": tensorCores, "movmatrix": tensorCores, "setmaxnreg": tensorCores,
	"tensormap": bulkCopies, "mbarrier": "barriers in shared memory, which serve TMA and clusters, are not simulated",
	"mapa": clusters, "getctarank": clusters, "clusterlaunchcontrol": clusters,
	"multimem": "only one GPU is simulated",
	"suld":     surfaces, "sust": surfaces, "sured": surfaces, "suq": surfaces,
	"tld4": textures, "txq": textures, "istypep": textures,
	"alloca": stack, "stacksave": stack, "stackrestore": stack,
	"vmad": "write it with mad",
}

var tensorFormats = []string{"tf32", "e4m3", "e5m2", "e2m3", "e3m2", "e2m1", "ue8m0"}

// refusal says why an instruction that PTX has cannot run here, or returns "".
func refusal(in *instruction) string {
	switch {
	case refusedOpcodes[in.opcode] != "":
		return refusedOpcodes[in.opcode]
	case slices.Contains(in.modifiers, "bulk"):
		return bulkCopies
	case slices.ContainsFunc(in.modifiers, func(m string) bool { return strings.HasSuffix(m, "cluster") }):
		return clusters
	case slices.ContainsFunc(in.modifiers, func(m string) bool { return slices.Contains(tensorFormats, strings.TrimSuffix(m, "x2")) }):
		return "its number format is one for tensor cores, which are not simulated"
	}
	return ""
}
