package grade

import (
	"crypto/sha256"
	_ "embed"
	"fmt"
	"html/template"
	"strings"
	"sync"

	"warplab/kernel/export"
	"warplab/kernel/notebook"
)

//go:embed feedback.html
var feedbackSource string

var fragments = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"number": number, "explain": explain,
		// A blank line would end the HTML, and let the rest be read as Markdown.
		"line": func(text string) string { return strings.Join(strings.Fields(text), " ") },
	}).Parse(feedbackSource))
})

// maxShownSource bounds a cell's text on the page.
const maxShownSource = 64 << 10

// feedbackName keeps within the length that file systems allow.
func feedbackName(student string) string {
	const longest = 200
	if len(student) > longest {
		digest := sha256.Sum256([]byte(student))
		student = fmt.Sprintf("%s-%x", strings.ToValidUTF8(student[:longest], ""), digest[:4])
	}
	return student + ".html"
}

func explain(m Mark) string {
	if m.Hidden {
		return "the tests shown passed, but in a hidden test " + phrases[m.Reason]
	}
	return phrases[m.Reason]
}

// feedback renders the page for a student: the marks, then the notebook as it was graded.
func (a *Assignment) feedback(result Result, rows []*row) ([]byte, error) {
	tested, byHand := a.Points()
	summary, err := render("summary", map[string]any{
		"Result": result, "Assignment": a.Name(), "Points": tested, "ByHand": byHand, "Engine": engineName(),
	})
	if err != nil {
		return nil, err
	}
	page := &notebook.Notebook{Cells: []*notebook.Cell{notebook.NewCell(notebook.Markdown, summary)}}
	marks := result.Marks
	for _, r := range rows {
		c := r.shown()
		if r.is(test) {
			verdict, err := render("verdict", marks[0])
			if err != nil {
				return nil, err
			}
			c.Outputs = append(c.Outputs, notebook.Object{"output_type": "display_data", "data": notebook.Object{"text/html": verdict}})
		}
		if r.part != nil && r.part.isGraded() {
			marks = marks[1:]
		}
		if c != nil {
			page.Cells = append(page.Cells, c)
		}
	}
	return export.HTML(page, export.Options{Name: a.Name()})
}

func render(name string, data any) (string, error) {
	var text strings.Builder
	err := fragments().ExecuteTemplate(&text, name, data)
	return text.String(), err
}

// shown is the row as its student may see it, or nil. It reads only the visible pass.
func (r *row) shown() *notebook.Cell {
	var c notebook.Cell
	switch {
	case r.is(plain) && r.part.Type == notebook.Code:
		return nil // the student's copy has a row of its own
	case r.part != nil && !r.part.isAnswer():
		c = *r.part.Cell
		c.Source, c.Outputs = r.part.public, nil
	case r.submitted == nil:
		c.Type, c.Source = notebook.Raw, "This answer's cell is missing from the notebook."
	case r.submitted.Type == notebook.Code:
		c.Type, c.Source = notebook.Code, clip(r.submitted.Source, maxShownSource)
	default:
		c.Type, c.Source = notebook.Raw, clip(r.submitted.Source, maxShownSource)
	}
	o := r.answer
	if r.is(test) {
		o = r.check
	}
	c.Count, c.Outputs = r.number, []notebook.Object{{"output_type": "stream", "name": "stdout", "text": o.Output}}
	if o.Failure != nil {
		c.Outputs = append(c.Outputs, notebook.Object{"output_type": "stream", "name": "stderr", "text": traceback(o.Failure)})
	}
	return &c
}
