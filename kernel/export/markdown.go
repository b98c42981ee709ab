package export

import (
	"bytes"
	"html/template"
	"regexp"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
	"github.com/yuin/goldmark/v2/text"

	"warplab/kernel/notebook"
)

var markdownParser = sync.OnceValue(func() parser.Parser {
	return parser.New(parser.WithExtensions(extension.NewTableParser(), extension.NewStrikethroughParser(), extension.NewLinkifyParser()))
})

var markdownRenderer = sync.OnceValue(func() html.Renderer {
	tables := extension.NewTableHTMLRenderer(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))
	// Authors use HTML such as <details>. The sanitiser decides what stays.
	return html.New(html.WithUnsafe(), html.WithExtensions(tables, extension.NewStrikethroughHTMLRenderer()))
})

var sanitiser = sync.OnceValue(func() *bluemonday.Policy {
	policy := bluemonday.UGCPolicy()
	policy.AllowDataURIImages()
	policy.AllowElements("kbd")
	policy.AllowAttrs("align").Matching(regexp.MustCompile(`^(left|right|center)$`)).OnElements("td", "th")
	return policy
})

// Pictures finds the data URL for a picture that Markdown names, or returns "".
type Pictures func(destination string) string

// Markdown renders a cell's text as HTML that can run no script.
func Markdown(source string, pictures Pictures) template.HTML {
	data := []byte(source)
	document := markdownParser().Parse(data)
	// Neither this walk nor writing to a buffer can fail.
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) {
		if image, ok := node.(*ast.Image); ok && entering && pictures != nil {
			if url := pictures(image.Destination.Value(data)); url != "" {
				image.Destination = text.NewSingleLineValueFromString(url, text.IdentityDecoder)
			}
		}
		return ast.WalkContinue, nil
	})
	var rendered bytes.Buffer
	_ = markdownRenderer().Render(&rendered, data, document)
	return template.HTML(sanitiser().SanitizeReader(&rendered).String())
}

// WithAttachments also finds the pictures that were pasted into a cell.
func (p Pictures) WithAttachments(attachments notebook.Object) Pictures {
	return func(destination string) string {
		if name, ok := strings.CutPrefix(destination, "attachment:"); ok {
			bundle, _ := attachments[unescapePath(name)].(notebook.Object)
			return pictureURL(bundle)
		}
		if p == nil {
			return ""
		}
		return p(destination)
	}
}
