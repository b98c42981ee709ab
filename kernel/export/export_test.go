package export_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"warplab/kernel/export"
	"warplab/kernel/notebook"
)

func render(t *testing.T, n *notebook.Notebook, options export.Options) string {
	t.Helper()
	page, err := export.HTML(n, options)
	if err != nil {
		t.Fatal(err)
	}
	return string(page)
}

func TestEveryKindOfCellAndOutputShows(t *testing.T) {
	n, err := notebook.ReadFile("../notebook/testdata/from-nbformat.ipynb")
	if err != nil {
		t.Fatal(err)
	}
	page := render(t, n, export.Options{})
	for _, want := range []string{
		"<title>Banks</title>", "<h1>Banks</h1>", `<img src="data:image/png;base64,iVBOR`, "&lt;raw&gt;", "[3]",
		`x = <span class="tok-number">1</span>`, "<samp>1\n2\n</samp>", "<b>a</b>", "<samp>one\ntwo\n</samp>",
	} {
		if !strings.Contains(page, want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}

func TestUsersTextStaysText(t *testing.T) {
	const script = `</title></code></samp><script>alert(1)</script><img src=x onerror=alert(2)>`
	n := notebook.New()
	n.Cells = []*notebook.Cell{
		notebook.NewCell(notebook.Markdown, "# "+script+"\n\n[link](javascript:alert(3))\n\n<details><summary>Hint</summary>x</details>"),
		notebook.NewCell(notebook.Raw, script),
		notebook.NewCell(notebook.Code, "%%cuda\n"+script),
		notebook.NewCell(notebook.Code, script+"'"+script+"' # "+script),
	}
	n.Cells[3].Outputs = []notebook.Object{
		{"output_type": "stream", "text": script},
		{"output_type": "error", "traceback": []any{script}},
		{"output_type": "display_data", "data": notebook.Object{"text/plain": script}},
		{"output_type": "display_data", "data": notebook.Object{"image/png": `" onerror="alert(4)`}},
	}
	page := render(t, n, export.Options{})
	for _, active := range []string{"<script", "<img src=x", `"x" onerror`, `" onerror="`, "javascript:"} {
		if strings.Contains(page, active) {
			t.Errorf("the page holds %q", active)
		}
	}
	if !strings.Contains(page, "<details><summary>Hint</summary>") {
		t.Error("harmless HTML was removed")
	}
}

func TestPicturesAreTakenOnlyFromInsideTheFolder(t *testing.T) {
	outer := t.TempDir()
	for name, content := range map[string]string{"inner/my plot.svg": "<svg/>", "secret.png": "secret"} {
		path := filepath.Join(outer, name)
		if os.MkdirAll(filepath.Dir(path), 0o700) != nil || os.WriteFile(path, []byte(content), 0o600) != nil {
			t.Fatal("cannot write", path)
		}
	}
	root, err := os.OpenRoot(filepath.Join(outer, "inner"))
	if err != nil {
		t.Fatal(err)
	}
	defer root.Close()
	got := string(export.Markdown("![a](my%20plot.svg) ![b](../secret.png)", export.PicturesIn(root, ".")))
	if !strings.Contains(got, "data:image/svg+xml;base64,PHN2Zy8+") || strings.Count(got, "data:") != 1 {
		t.Error(got)
	}
}

func TestALineBreakInAParagraphSeparatesWords(t *testing.T) {
	for source, want := range map[string]string{"only\n*different*": "only\n<em>", "try\n`x`": "try\n<code>"} {
		if got := string(export.Markdown(source, nil)); !strings.Contains(got, want) {
			t.Errorf("%q: got %q", source, got)
		}
	}
}
