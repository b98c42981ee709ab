package kernel

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// History lives in memory, so there is one session, and it keeps only so much.
const (
	historySession    = 1
	maxHistory        = 1000
	maxHistoryResults = 1 << 10 // bytes of one result
)

type historyEntry struct {
	count        int
	code, result string
}

func (k *Kernel) remember(code, result string) {
	if len(result) > maxHistoryResults {
		result = strings.ToValidUTF8(result[:maxHistoryResults], "") + "..."
	}
	k.history = append(last(k.history, maxHistory-1), historyEntry{k.count, code, result})
}

type historyRequest struct {
	Access  string `json:"hist_access_type"`
	Output  bool
	Session int
	Start   int
	Stop    *int
	N       *int
	Pattern string
	Unique  bool
}

func (k *Kernel) searchHistory(message Message) (Content, error) {
	ask := historyRequest{Pattern: "*"}
	if err := json.Unmarshal(message.Content, &ask); err != nil {
		return nil, err
	}
	wanted, err := ask.filter()
	if err != nil {
		return nil, err
	}
	// Newest first, so that `unique` and `n` keep the latest.
	rows, seen := [][]any{}, map[string]bool{}
	for _, entry := range slices.Backward(k.history) {
		if ask.N != nil && len(rows) >= *ask.N {
			break
		}
		if !wanted(entry) || ask.Unique && seen[entry.code] {
			continue
		}
		seen[entry.code] = true
		var text any = entry.code
		if ask.Output {
			text = []string{entry.code, entry.result}
		}
		rows = append(rows, []any{historySession, entry.count, text})
	}
	slices.Reverse(rows)
	return Content{"status": "ok", "history": rows}, nil
}

func (ask historyRequest) filter() (func(historyEntry) bool, error) {
	switch ask.Access {
	case "tail":
		return func(historyEntry) bool { return true }, nil
	case "range":
		current := ask.Session == 0 || ask.Session == historySession
		return func(e historyEntry) bool {
			return current && e.count >= ask.Start && (ask.Stop == nil || e.count < *ask.Stop)
		}, nil
	case "search":
		wildcards := strings.NewReplacer(`\*`, ".*", `\?`, ".")
		glob, err := regexp.Compile("(?s)^" + wildcards.Replace(regexp.QuoteMeta(ask.Pattern)) + "$")
		return func(e historyEntry) bool { return glob.MatchString(e.code) }, err
	}
	return nil, fmt.Errorf("unknown hist_access_type %q", ask.Access)
}

func last[T any](items []T, n int) []T { return items[max(0, len(items)-n):] }
