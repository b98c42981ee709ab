package interp

import "warplab/dsl/syntax"

// Globals lists the session's variables that a cell mentions, in its functions
// too, and those of them that it binds. A failure is a *syntax.Error.
func Globals(tree *syntax.Tree) (mentioned, bound map[string]bool, err error) {
	mentioned, bound = map[string]bool{}, map[string]bool{}
	err = tree.Checking(func() {
		top, scopes := resolve(tree.Body)
		for name := range top.variables {
			bound[name] = true
		}
		for _, s := range scopes {
			for name := range s.used {
				if s.lookup(name) == nil {
					mentioned[name] = true
				}
			}
			for name := range s.global {
				bound[name] = true
			}
		}
	})
	return mentioned, bound, err
}
