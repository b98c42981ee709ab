// Package version names this build.
package version

import "runtime/debug"

// Number is the release, in a form that both Semantic Versioning and Python
// packaging accept.
const Number = "0.1.0"

// Full adds the commit, where the build recorded one.
func Full() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" && len(setting.Value) >= 7 {
				return Number + "+" + setting.Value[:7]
			}
		}
	}
	return Number
}
