package export

import (
	"html/template"
	"regexp"
	"strings"
	"sync"
)

// pythonTokens names each group after its CSS class. A general highlighter would
// load hundreds of lexers at every start of the kernel.
var pythonTokens = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?P<comment>#.*)` +
		// An unclosed string matches too, or each later quote would scan the same text again.
		`|(?P<string>(?s:""".*?(?:"""|$)|'''.*?(?:'''|$))|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)` +
		`|(?P<meta>(?m:^[ \t]*@[\w.]+))` +
		`|(?P<number>\b\d[\w.]*)` +
		`|(?P<keyword>\b(?:and|as|assert|break|class|continue|def|del|elif|else|except|False|finally|for|from|` +
		`global|if|import|in|is|lambda|None|nonlocal|not|or|pass|raise|return|True|try|while|with|yield)\b)`)
})

// highlight returns source as HTML, with a span around each token of note.
func highlight(source string) template.HTML {
	if strings.HasPrefix(source, "%%") { // CUDA C or PTX
		return template.HTML(template.HTMLEscapeString(source))
	}
	var out strings.Builder
	classes, done := pythonTokens().SubexpNames(), 0
	for _, match := range pythonTokens().FindAllStringSubmatchIndex(source, -1) {
		group := 1
		for match[2*group] < 0 {
			group++
		}
		out.WriteString(template.HTMLEscapeString(source[done:match[0]]))
		out.WriteString(`<span class="tok-` + classes[group] + `">` + template.HTMLEscapeString(source[match[0]:match[1]]) + `</span>`)
		done = match[1]
	}
	out.WriteString(template.HTMLEscapeString(source[done:]))
	return template.HTML(out.String())
}
