package ptx

import (
	"strconv"
	"strings"

	"warplab/engine/ir"
)

const maxNesting = 200

type parser struct {
	lexer
	token    token // the next one to take
	depth    int
	declared int  // names so far
	modern   bool // ISA 2.0 or later
	current  *function
	aliases  [][2]string
	taken    map[string]bool // names that appear as values
}

func parse(text string, lines []ir.Line) *unit {
	u := &unit{
		ptxLines: lines, lines: lines,
		functions: map[string]*function{}, globals: map[string]*declaration{},
		files: map[int]string{}, data: map[*declaration]*ir.Variable{},
	}
	p := &parser{unit: u, text: text, line: 1, taken: map[string]bool{}}
	for p.next(); p.token.kind != endToken; {
		p.topLevel()
	}
	for _, alias := range p.aliases {
		if f := u.functions[alias[1]]; f != nil {
			u.functions[alias[0]] = f
		}
	}
	for name, f := range u.functions {
		f.addressTaken = f.addressTaken || p.taken[name]
	}
	return u
}

func (p *parser) next() token {
	t := p.token
	p.token = p.scan()
	return t
}

func (p *parser) is(text string) bool { return p.token.text == text }

func (p *parser) accept(text string) bool {
	if !p.is(text) {
		return false
	}
	p.next()
	return true
}

func (p *parser) expected(what string) *ir.Error {
	found := p.token.text
	if p.token.kind != endToken {
		found = "'" + found + "'"
	}
	return p.errorAt(p.token.line, "expected %s, but found %s", what, found)
}

func (p *parser) expect(text string) {
	if !p.accept(text) {
		panic(p.expected("'" + text + "'"))
	}
}

func (p *parser) name() string {
	if p.token.kind != nameToken {
		panic(p.expected("a name"))
	}
	return p.next().text
}

// count reads a literal that sizes or numbers something.
func (p *parser) count() int {
	n, err := strconv.ParseUint(strings.TrimSuffix(p.token.text, "U"), 0, 31)
	if err != nil {
		panic(p.expected("a whole number below 2**31"))
	}
	p.next()
	return int(n)
}

// nest guards the stack against text that only ever opens brackets. Defer the result.
func (p *parser) nest() func() {
	if p.depth++; p.depth > maxNesting {
		panic(p.errorAt(p.token.line, "brackets nest more than %d deep", maxNesting))
	}
	return func() { p.depth-- }
}

// list reads items with commas between them, up to a closing bracket.
func (p *parser) list(closing string, item func()) {
	for first := true; !p.accept(closing); first = false {
		if !first && !p.accept(",") {
			panic(p.expected("',' or '" + closing + "'"))
		}
		item()
	}
}

func (p *parser) skipLine() {
	for line := p.token.line; p.token.line == line && p.token.kind != endToken; {
		p.next()
	}
}

func (p *parser) skipPast(text string) {
	for !p.accept(text) {
		if p.next().kind == endToken {
			panic(p.expected("'" + text + "'"))
		}
	}
}

func (p *parser) topLevel() {
	extern := false
	for p.is(".visible") || p.is(".weak") || p.is(".common") || p.is(".extern") {
		extern = p.next().text == ".extern"
	}
	switch p.token.text {
	case ".version", ".address_size":
		if p.next().text == ".version" {
			p.modern = !strings.HasPrefix(p.token.text, "1.")
		}
		p.primary()
	case ".target":
		p.targets()
	case ".section":
		p.skipPast("}")
	case ".alias":
		p.next()
		alias := p.name()
		p.expect(",")
		p.aliases = append(p.aliases, [2]string{alias, p.name()})
	case ".entry", ".func":
		p.function()
	case ".global", ".const", ".shared", ".local", ".tex":
		for _, d := range p.declarations(extern) {
			p.variables = append(p.variables, d)
			p.globals[d.name] = d
		}
	case "}": // an excerpt may run past the end of its function
		p.next()
	default:
		p.statement(&p.loose)
	}
}

func (p *parser) targets() {
	for more := p.accept(".target"); more; more = p.accept(",") {
		line, name := p.token.line, p.name()
		if name == "map_f64_to_f32" {
			continue // the compiler has already demoted what it could
		}
		if _, number, ok := strings.Cut(name, "_"); ok && (strings.HasPrefix(name, "sm_") || strings.HasPrefix(name, "compute_")) {
			var err error
			if p.target, err = strconv.Atoi(strings.TrimRight(number, "af")); err != nil {
				panic(p.errorAt(line, "%s is not a target", name))
			}
		}
	}
}

func (p *parser) function() {
	f := &function{line: p.token.line, entry: p.next().text == ".entry"}
	p.attributes()
	if !f.entry && p.is("(") {
		f.results = p.parameters()
	}
	f.name = p.name()
	if p.is("(") {
		f.params = p.parameters()
	}
	p.current = f
	for p.token.kind == dotToken && p.tuning(f) {
	}
	if p.is("{") {
		f.body = p.block()
	}
	p.current = nil
	if f.entry && f.params == nil && !p.modern && f.body != nil {
		f.params = takeLeadingParameters(f.body)
	}
	switch old := p.functions[f.name]; {
	case old == nil:
		p.order = append(p.order, f)
		p.functions[f.name], f.id = f, len(p.order)
	case f.body != nil && old.body != nil:
		panic(p.errorAt(f.line, "%s is already defined on line %d", f.name, old.line))
	case f.body != nil:
		f.id = old.id
		*old = *f
	}
}

// takeLeadingParameters finds a kernel's parameters where PTX had them before ISA 1.4: in its body.
func takeLeadingParameters(body *block) (params []*declaration) {
	for i, s := range body.statements {
		if _, code := s.(*instruction); code {
			break
		}
		if d, ok := s.(*declaration); ok && d.space == "param" {
			params, body.statements[i] = append(params, d), nil
		}
	}
	return params
}

func (p *parser) parameters() []*declaration {
	params := []*declaration{}
	p.expect("(")
	p.list(")", func() {
		if !p.is(".param") && !p.is(".reg") {
			panic(p.expected(".param or .reg"))
		}
		params = append(params, p.declarator(p.qualifiers()))
	})
	return params
}

// tuning reads one of the directives between a function's parameters and its body.
func (p *parser) tuning(f *function) bool {
	directive := p.token
	if directive.text == ".pragma" {
		f.noUnroll = p.pragma() || f.noUnroll
		return true
	}
	var target *int
	switch directive.text {
	case ".maxntid", ".reqntid":
		target, f.requiredThreads = &f.threads, directive.text == ".reqntid"
	case ".minnctapersm":
		target = &f.blocks
	case ".maxnreg":
		target = &f.registers
	case ".reqnctapercluster", ".explicitcluster", ".blocksareclusters":
		f.refusedDirective = directive
	case ".maxnctapersm", ".maxclusterrank", ".noreturn", ".abi_preserve", ".abi_preserve_control":
	default:
		return false
	}
	product := 1
	for p.next(); p.token.kind == numberToken; p.accept(",") {
		product = min(product*p.count(), 1<<30)
	}
	if target != nil {
		*target = product
	}
	return true
}

// pragma reads a .pragma and reports whether it forbids unrolling. The others are hints with no effect here.
func (p *parser) pragma() (noUnroll bool) {
	p.expect(".pragma")
	p.list(";", func() {
		if p.token.kind != stringToken {
			panic(p.expected("a string"))
		}
		noUnroll = p.next().text == `"nounroll"` || noUnroll
	})
	return noUnroll
}

func (p *parser) attributes() {
	if !p.accept(".attribute") {
		return
	}
	for depth := 0; p.token.kind != endToken; {
		if t := p.next(); t.text == "(" {
			depth++
		} else if t.text == ")" {
			depth--
		}
		if depth <= 0 {
			return
		}
	}
}
