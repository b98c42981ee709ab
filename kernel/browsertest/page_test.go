//go:build integration

package browsertest_test

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"warplab/kernel/browsertest"
	"warplab/kernel/kerneltest"
)

// JupyterLab always has some request under way, and does not catch its failure.
func TestProblemsAreThoseOfOpenPagesOnly(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/endless":
			<-r.Context().Done()
		case "/busy":
			fmt.Fprint(w, `<script>fetch("/endless"); onbeforeunload = () => { stop(); throw Error("left") }; throw Error("first")</script>`)
		case "/next":
			fmt.Fprint(w, `<script>throw Error("second")</script>`)
		}
	}))
	t.Cleanup(server.Close)
	page := browsertest.NewPage(t)
	page.Open(server.URL + "/busy")
	page.Open(server.URL + "/next")
	kerneltest.Eventually(t, "the second page's exception", func() bool {
		return slices.ContainsFunc(page.Problems(), func(problem string) bool { return strings.Contains(problem, "second") })
	})
	if got := page.Problems(); len(got) != 2 || !strings.Contains(got[0], "first") {
		t.Errorf("want what each page threw while it was open, got %q", got)
	}
}
