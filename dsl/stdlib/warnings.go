package stdlib

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"warplab/dsl/cell"
	"warplab/dsl/object"
)

type warningFilter struct {
	action   string
	message  *regexp.Regexp
	category *class
}

// warningState is what catch_warnings saves and restores.
type warningState struct {
	filters  []warningFilter
	shown    map[warningKey]bool
	recorded *list // collects warnings instead of showing them, if not nil
}

type warningKey struct {
	object.Location
	category *class
	text     string
}

func warningsModule(*thread) *module {
	record := openClass("warnings.WarningMessage", "A recorded warning: its message, category and lineno.")
	catcher := object.NewType("warnings.catch_warnings", "Restores the filters after a with block; with record=True, lists the block's warnings.")
	catcher.Constructor("catch_warnings(*, record=False, action=None, category=Warning)", func(t *thread, a args) value {
		return &warningCatcher{class: catcher, record: t.Truth(a[0]), action: a[1], category: a[2]}
	})
	return object.NewModule("warnings", "Messages that do not stop the program.", catcher,
		object.Func("warn(message, category=None, stacklevel=1)", "Issues a warning, by default once for each line.",
			func(t *thread, a args) value { warn(t, a, record); return nil }),
		object.Func("simplefilter(action, category=Warning)", "Says what to do with a class of warnings: 'ignore', 'error', 'always', 'once' or 'default'.",
			func(t *thread, a args) value { addFilter(t, a[0], str(""), a[1]); return nil }),
		object.Func("filterwarnings(action, message='', category=Warning)", "Is simplefilter for the warnings whose start matches a pattern.",
			func(t *thread, a args) value { addFilter(t, a[0], a[1], a[2]); return nil }),
		object.Func("resetwarnings()", "Removes all filters.", func(t *thread, _ args) value {
			t.State[warningState]().filters = nil
			return nil
		}),
	)
}

func warningClass(v value) *class {
	c, ok := v.(*class)
	if !ok || !c.IsSubclass(object.Warning) {
		panic(object.TypeError.Errorf("category must be a Warning subclass, not '%s'", object.TypeName(v)))
	}
	return c
}

func addFilter(t *thread, action, message, category value) {
	if !slices.Contains([]string{"error", "ignore", "always", "default", "module", "once"}, t.Text(action)) {
		panic(object.ValueError.Errorf("invalid action: %s", t.Repr(action)))
	}
	pattern, err := regexp.Compile("(?i)^(?:" + t.Text(message) + ")")
	t.Check(object.ValueError, err)
	state := t.State[warningState]()
	state.filters = append(slices.Clip(state.filters), warningFilter{t.Text(action), pattern, warningClass(orElse(category, object.Warning))})
	state.shown = nil
}

func (s *warningState) action(category *class, text string) string {
	for _, f := range slices.Backward(s.filters) {
		if category.IsSubclass(f.category) && f.message.MatchString(text) {
			return f.action
		}
	}
	return "default"
}

func warn(t *thread, a args, record *class) {
	warning, category := a[0], value(object.UserWarning)
	if a[1] != object.None {
		category = warningClass(a[1])
	}
	if !t.IsInstance(warning, object.Warning) {
		warning = t.Call(category, warning)
	}
	at, state := callerAt(t, t.Int(a[2])), t.State[warningState]()
	key := warningKey{at, warning.Type(), t.Str(warning)}
	action := state.action(key.category, key.text)
	if action == "once" || action == "module" {
		key.Location = object.Location{}
	}
	if e, ok := warning.(*object.Exception); ok && action == "error" {
		panic(e)
	} else if action == "ignore" || action != "always" && state.shown[key] {
		return
	} else if state.shown == nil {
		state.shown = map[warningKey]bool{}
	}
	if state.shown[key] = true; state.recorded != nil {
		entry := &object.Instance{Class: record}
		entry.Attrs.SetStr("message", warning)
		entry.Attrs.SetStr("category", key.category)
		entry.Attrs.SetStr("lineno", object.Int(at.Line))
		state.recorded.Append(t, entry)
		return
	}
	text := key.category.Name + ": " + key.text
	if at.Source != nil {
		text = fmt.Sprintf("%s:%d: %s\n  %s", at.Source.Name, at.Line, text, strings.TrimSpace(at.Source.Line(at.Line)))
	}
	t.Out.Notice(cell.Bundle{"text/plain": text}, false)
}

func callerAt(t *thread, level int) object.Location {
	frame := t.Top
	if frame == nil {
		return object.Location{}
	}
	for ; level > 1 && frame.Caller != nil; level-- {
		frame = frame.Caller
	}
	return frame.Location
}

type warningCatcher struct {
	class            *class
	record           bool
	action, category value
	saved            warningState
}

func (c *warningCatcher) Type() *class { return c.class }

func (c *warningCatcher) Enter(t *thread) value {
	state := t.State[warningState]()
	if c.saved, state.shown = *state, nil; c.action != object.None {
		addFilter(t, c.action, str(""), c.category)
	}
	if !c.record {
		return object.None
	}
	state.recorded = &list{}
	return state.recorded
}

func (c *warningCatcher) Exit(t *thread, _ *object.Exception) bool {
	*t.State[warningState]() = c.saved
	return false
}
