package interp

import (
	"slices"

	"github.com/go-python/gpython/ast"

	"warplab/dsl/object"
	"warplab/dsl/syntax"
)

type scopeKind uint8

const (
	moduleScope scopeKind = iota
	classScope
	functionScope
	comprehensionScope
)

// scope is a region in which each name means one thing.
type scope struct {
	kind      scopeKind
	parent    *scope
	unit      *unit
	variables map[string]*variable
	ordered   []*variable
	global    map[string]bool
	nonlocal  map[string]bool
	used      map[string]bool
}

// unit is code with a frame of its own. List, set and dict comprehensions have
// a scope but share the unit around them.
type unit struct {
	name, qualName string
	free           []*variable // those of enclosing units that it needs
	next, size     int         // the first unused slot, and the most ever used
	depth          int         // of its most deeply nested node
	generator      bool
	receiver       string // the first parameter, for super()
}

type variable struct {
	name     string
	unit     *unit
	slot     int
	captured bool // by another unit, so that its slot holds a *box
}

// classCell names the implicit variable through which super() finds its class.
const classCell = "__class__"

func (u *unit) reserve(n int) (first int) {
	first, u.next = u.next, u.next+n
	u.size = max(u.size, u.next)
	return first
}

func (u *unit) newFrame(source *object.Source) *frame {
	f := &frame{slots: make([]value, u.size)}
	f.Source, f.Function = source, u.name
	return f
}

// freeIndex returns v's position in the unit's closure.
func (u *unit) freeIndex(v *variable) int {
	if !slices.Contains(u.free, v) {
		u.free = append(u.free, v)
	}
	return slices.Index(u.free, v)
}

func (s *scope) bind(name ast.Identifier) {
	if id := string(name); s.variables[id] == nil && !s.global[id] && !s.nonlocal[id] {
		s.variables[id] = &variable{name: id, unit: s.unit}
		s.ordered = append(s.ordered, s.variables[id])
	}
}

// lookup returns the variable that a name means in s, or nil for a global. The
// names that a class body binds are in its namespace, not variables.
func (s *scope) lookup(name string) *variable {
	for at := s; at.kind != moduleScope; at = at.parent {
		v := at.variables[name]
		switch {
		case at.kind == classScope && name == classCell && at != s:
			return v
		case at.kind == classScope && at != s:
		case at.global[name] || at.kind == classScope && v != nil:
			return nil
		case v != nil:
			return v
		}
	}
	return nil
}

type resolver struct {
	scope     *scope
	scopes    map[ast.Ast]*scope
	nonlocals []func()
}

// resolve finds every scope and variable, and which variables inner functions capture.
func resolve(body []ast.Stmt) (top *scope, scopes map[ast.Ast]*scope) {
	r := &resolver{scopes: map[ast.Ast]*scope{}}
	r.inScope(nil, moduleScope, "<module>", func() { r.walkAll(body) })
	for _, check := range r.nonlocals {
		check()
	}
	for _, s := range r.scopes {
		for name := range s.used {
			if v := s.lookup(name); v != nil && v.unit != s.unit {
				v.captured = true
			}
		}
	}
	return r.scopes[nil], r.scopes
}

// inScope opens a scope. It has a unit of its own unless name is empty.
func (r *resolver) inScope(node ast.Ast, kind scopeKind, name string, walk func()) {
	s := &scope{
		kind: kind, parent: r.scope, variables: map[string]*variable{},
		global: map[string]bool{}, nonlocal: map[string]bool{}, used: map[string]bool{},
	}
	if name == "" {
		s.unit = r.scope.unit
	} else {
		s.unit = &unit{name: name, qualName: r.qualifier() + name}
	}
	r.scopes[node], r.scope = s, s
	walk()
	r.scope = s.parent
}

func (r *resolver) qualifier() string {
	if r.scope == nil {
		return ""
	}
	switch s := r.scope.outsideComprehensions(); s.kind {
	case classScope:
		return s.unit.qualName + "."
	case functionScope:
		return s.unit.qualName + ".<locals>."
	}
	return ""
}

func (s *scope) outsideComprehensions() *scope {
	for s.kind == comprehensionScope {
		s = s.parent
	}
	return s
}

func (r *resolver) walkAll[T ast.Ast](nodes []T) {
	for _, node := range nodes {
		if ast.Ast(node) != nil {
			syntax.Walk(node, r.visit)
		}
	}
}

func (r *resolver) assign(name ast.Identifier) {
	r.scope.bind(name)
	r.scope.used[string(name)] = true
}

func (r *resolver) visit(node ast.Ast) bool {
	switch x := node.(type) {
	case *ast.Name:
		r.name(x)
	case *syntax.NamedExpr:
		r.scope.outsideComprehensions().bind(x.Target.Id)
		if r.scope.kind == comprehensionScope && r.scope.variables[string(x.Target.Id)] != nil {
			panic(syntax.Errorf(x, "assignment expression cannot rebind comprehension iteration variable '%s'", x.Target.Id))
		}
		r.scope.used[string(x.Target.Id)] = true
		r.walkAll([]ast.Expr{x.Value})
		return false
	case *ast.Alias:
		r.assign(boundName(x))
	case *ast.ExceptHandler:
		if x.Name != "" {
			r.assign(x.Name)
		}
	case *ast.Global:
		r.declare(x, x.Names, "global", r.scope.global)
	case *ast.Nonlocal:
		r.declare(x, x.Names, "nonlocal", r.scope.nonlocal)
	case *ast.Yield, *ast.YieldFrom:
		if r.scope.kind != functionScope {
			panic(syntax.Errorf(x, "'yield' outside function"))
		}
		r.scope.unit.generator = true
	default:
		return !r.nestedScope(node)
	}
	return true
}

func (r *resolver) name(x *ast.Name) {
	if r.scope.used[string(x.Id)] = true; x.Ctx != ast.Load {
		r.scope.bind(x.Id)
	} else if x.Id == "super" {
		r.scope.used[classCell], r.scope.used[r.scope.unit.receiver] = true, true
	}
}

func (r *resolver) declare(at ast.Ast, names []ast.Identifier, keyword string, set map[string]bool) {
	s := r.scope
	for _, id := range names {
		name := string(id)
		if s.kind != moduleScope && !set[name] && (s.variables[name] != nil || s.used[name]) {
			panic(syntax.Errorf(at, "name '%s' is used prior to %s declaration", name, keyword))
		}
		if set[name] = true; keyword == "nonlocal" {
			r.nonlocals = append(r.nonlocals, func() {
				if s.lookup(name) == nil {
					panic(syntax.Errorf(at, "no binding for nonlocal '%s' found", name))
				}
			})
		}
	}
}

// nestedScope resolves a node that opens a scope, and reports whether it was one.
func (r *resolver) nestedScope(node ast.Ast) bool {
	switch x := node.(type) {
	case *ast.FunctionDef:
		r.walkAll(x.DecoratorList)
		r.assign(x.Name)
		r.function(x, string(x.Name), x.Args, func() { r.walkAll(x.Body) })
	case *ast.Lambda:
		r.function(x, "<lambda>", x.Args, func() { r.walkAll([]ast.Expr{x.Body}) })
	case *ast.ClassDef:
		r.walkAll(slices.Concat(x.DecoratorList, x.Bases))
		r.walkAll(x.Keywords)
		r.assign(x.Name)
		r.inScope(x, classScope, string(x.Name), func() {
			r.scope.bind(classCell)
			r.walkAll(x.Body)
		})
	case *ast.ListComp:
		r.comprehension(x, "", x.Generators, x.Elt)
	case *ast.SetComp:
		r.comprehension(x, "", x.Generators, x.Elt)
	case *ast.DictComp:
		r.comprehension(x, "", x.Generators, x.Key, x.Value)
	case *ast.GeneratorExp:
		r.comprehension(x, "<genexpr>", x.Generators, x.Elt)
	default:
		return false
	}
	return true
}

func (r *resolver) function(node ast.Ast, name string, args *ast.Arguments, walkBody func()) {
	r.walkAll(slices.Concat(args.Defaults, args.KwDefaults))
	r.inScope(node, functionScope, name, func() {
		for _, parameter := range syntax.Parameters(args) {
			r.scope.bind(parameter.Arg)
		}
		if len(args.Args) > 0 {
			r.scope.unit.receiver = string(args.Args[0].Arg)
		}
		walkBody()
	})
}

func (r *resolver) comprehension(node ast.Ast, name string, clauses []ast.Comprehension, results ...ast.Expr) {
	r.walkAll([]ast.Expr{clauses[0].Iter})
	r.inScope(node, comprehensionScope, name, func() {
		for i, clause := range clauses {
			if i > 0 {
				r.walkAll([]ast.Expr{clause.Iter})
			}
			r.walkAll(append([]ast.Expr{clause.Target}, clause.Ifs...))
		}
		r.walkAll(results)
	})
}
