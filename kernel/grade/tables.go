package grade

import (
	"bytes"
	"encoding/csv"
	"encoding/json"
	"errors"
	"path/filepath"
	"regexp"
	"strconv"

	"warplab/kernel/atomicfile"
	"warplab/kernel/version"
)

// Report is the contents of grades.json.
type Report struct {
	Assignment    string   `json:"assignment"`
	Engine        string   `json:"engine"`
	Points        float64  `json:"points"`
	PointsByHand  float64  `json:"points_by_hand"`
	Timeout       float64  `json:"timeout_seconds"`
	Memory        int64    `json:"memory_bytes"`
	Work          int64    `json:"work"`
	AllowCompiler bool     `json:"allow_compiler"`
	Students      []Result `json:"students"`
}

func (g *Grader) writeTables(results []Result, out string) error {
	report := Report{
		Assignment: g.Assignment.Name(), Engine: engineName(), Students: results,
		Timeout: g.Caps.Timeout.Seconds(), Memory: g.Caps.Memory, Work: g.Caps.Work, AllowCompiler: g.Caps.AllowCompiler,
	}
	report.Points, report.PointsByHand = g.Assignment.Points()
	data, err := json.MarshalIndent(report, "", " ")
	if err != nil {
		return err
	}
	return errors.Join(
		atomicfile.Write(filepath.Join(out, "grades.json"), append(data, '\n'), 0o666),
		atomicfile.Write(filepath.Join(out, "grades.csv"), report.csv(), 0o666))
}

func engineName() string { return "warplab " + version.Full() }

func (r Report) csv() []byte {
	header := []string{"student", "score", "points", "reason"}
	for _, m := range r.Students[0].Marks {
		header = append(header, asText(m.ID))
	}
	records := [][]string{append(header, "engine")}
	for _, s := range r.Students {
		record := []string{asText(s.Student), number(s.Score), number(r.Points), string(s.Reason)}
		for _, m := range s.Marks {
			score := number(m.Score)
			if m.Reason == ByHand {
				score = ""
			}
			record = append(record, score)
		}
		records = append(records, append(record, r.Engine))
	}
	file := bytes.NewBufferString("\uFEFF")   // without this mark Excel misreads UTF-8
	_ = csv.NewWriter(file).WriteAll(records) // a buffer never fails
	return file.Bytes()
}

func number(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

var (
	// safeName is what a spreadsheet shows as it is: no formula, and no number like 007 or 1e5.
	safeName = regexp.MustCompile(`^(\pL[^;\t\r\n]*|[1-9][0-9]{0,10})$`)
	// wordLikeValue is what starts with a letter and would still become a date or a truth value.
	wordLikeValue = regexp.MustCompile(`(?i)^(true|false|(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*[-/ .]?[0-9]+)$`)
	// laterFormula would start a cell of its own where the list separator is a semicolon.
	laterFormula = regexp.MustCompile(`([;\t\r\n]["\s]*)([-=+@])`)
)

// asText marks a name with an apostrophe, if a spreadsheet would take it for anything else.
func asText(name string) string {
	if safeName.MatchString(name) && !wordLikeValue.MatchString(name) {
		return name
	}
	return "'" + laterFormula.ReplaceAllString(name, "$1'$2")
}
