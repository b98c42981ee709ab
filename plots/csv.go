package plots

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strings"
)

// CSV is the whole table, with every digit.
func (s *Sweep) CSV() []byte {
	records := [][]string{nil}
	for _, name := range s.Columns {
		records[0] = append(records[0], csvText(name))
	}
	for _, row := range s.Rows {
		record := make([]string, len(row))
		for i, value := range row {
			record[i] = csvText(value)
		}
		records = append(records, record)
	}
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a buffer never fails
	return out.Bytes()
}

func csvText(value any) string {
	switch v := value.(type) {
	case nil:
		return ""
	case bool:
		return map[bool]string{true: "True", false: "False"}[v]
	case string:
		// A spreadsheet would run this as a formula. An apostrophe marks it as text.
		if start := strings.TrimLeft(v, " \t\r\n"); strings.IndexAny(start, "=+-@＝＋－＠") == 0 || strings.IndexAny(v, "\t\r") == 0 {
			return "'" + v
		}
	}
	return fmt.Sprint(value)
}
