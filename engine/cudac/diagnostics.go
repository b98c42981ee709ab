package cudac

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"warplab/engine/ir"
)

// A mention is a place in the cell, as nvcc writes it, "file(3):", or as clang and gcc do, "file:3:7:".
var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(regexp.QuoteMeta(sourceFile) + `(?:\((\d+)\)|:(\d+)(?::\d+)?)`)
})

func (j *job) withoutFolder(log string) string {
	log = strings.ReplaceAll(log, "\r", "")
	return strings.NewReplacer(j.folder+string(filepath.Separator), "", filepath.ToSlash(j.folder)+"/", "").Replace(log)
}

// lineOf gives the cell's line for the first mention in the text.
func (j *job) lineOf(text string) (line ir.Line) {
	m := mention().FindStringSubmatch(text)
	if m == nil {
		return line
	}
	lines := strings.Split(strings.TrimSuffix(j.source.Text, "\n"), "\n")
	n, _ := strconv.Atoi(m[1] + m[2]) // digits, of which one group is empty
	index := min(max(n-j.source.First, 0), len(lines)-1)
	return ir.Line{File: j.source.Name, Number: j.source.First + index, Text: lines[index]}
}

// relabel rewrites the compiler's messages to name the cell's lines.
func (j *job) relabel(log string) string {
	log = mention().ReplaceAllStringFunc(j.withoutFolder(log), func(at string) string { return fmt.Sprintf("line %d", j.lineOf(at).Number) })
	var kept []string
	for line := range strings.Lines(log) {
		if !strings.Contains(line, "detected in the compilation of") && !strings.Contains(line, "generated when compiling for") &&
			!strings.HasPrefix(line, "Remark: ") && strings.TrimSpace(line) != "" {
			kept = append(kept, strings.ReplaceAll(line, sourceFile, j.source.Name))
		}
	}
	return strings.TrimRight(strings.Join(kept, ""), "\n")
}

// explain turns a failed compiler's messages into an error at the first line that they blame.
func (j *job) explain(log string) error {
	log = j.withoutFolder(log)
	at := regexp.MustCompile(`(?m)^(.*?): (?:fatal |catastrophic )?error(?: #\S+)?: `).FindStringSubmatchIndex(log)
	if at == nil {
		return ir.Errorf(ir.CompileError, ir.Line{}, "%s failed: %s", filepath.Base(j.program), j.relabel(log))
	}
	if line := j.lineOf(log[at[2]:at[3]]); line.Number != 0 {
		return ir.Errorf(ir.CompileError, line, "%s", j.relabel(log[at[1]:]))
	}
	// The fault is in a header; a note before or after it says which line led there.
	line := j.lineOf(regexp.MustCompile(`(?m)^.*: warning`).Split(log[at[0]:], 2)[0])
	if line.Number == 0 {
		line = j.lineOf(log[:at[0]])
	}
	return ir.Errorf(ir.CompileError, line, "%s", j.relabel(log[at[0]:]))
}
