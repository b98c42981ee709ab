//go:build integration

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/input"

	"warplab/kernel/browsertest"
	"warplab/kernel/kerneltest"
)

// editor is our own page, open in Chromium.
type editor struct {
	*browsertest.Page
	api kerneltest.API
}

func (f folder) openEditor(args ...string) editor {
	api, _ := f.serve(args...)
	e := editor{browsertest.NewPage(f.t), api}
	e.Open(api.Address + "/?token=" + api.Token)
	e.ready()
	f.t.Cleanup(func() {
		if problems := e.Problems(); len(problems) > 0 {
			f.t.Error(problems)
		}
	})
	return e
}

func (e editor) ready() {
	e.Wait(`document.querySelector(".cell.selected") && /idle|busy/.test(document.querySelector("#kernel-state").textContent)`)
}

func (e editor) press(label string) { e.MustElementR("button", "^"+label+"$").MustClick() }

func (e editor) chord(modifier, key input.Key) { e.KeyActions().Press(modifier).Type(key).MustDo() }

// retype replaces the text of the nth code cell.
func (e editor) retype(n int, text string) {
	e.MustElements(".cell.code .cm-content")[n].MustClick()
	e.chord(input.ControlLeft, input.KeyA)
	e.MustInsertText(text)
}

func (e editor) saved() { e.WaitText("#save-state", "Saved") }

func (e editor) awaitCharts() {
	e.Wait(`document.querySelector("iframe")?.clientHeight > 300`)
	scrollTo(e.Page, "iframe", 0)
	frame := e.MustElement("iframe").MustFrame()
	kerneltest.Eventually(e.api.T, "a chart is drawn", func() bool {
		drawn, err := frame.Eval(`() => [...document.querySelectorAll("img, canvas")].some((e) => (e.scrollIntoView(), ` + showsCharts + `))`)
		return err == nil && drawn.Value.Bool()
	})
}

func TestPageFromFirstOpenToReload(t *testing.T) {
	f := newFolder(t)
	e := f.openEditor()
	e.Screenshot("page-first")
	e.Open(e.api.Address + "/?open=" + transposeNotebook) // the token is remembered
	e.ready()
	e.retype(0, "n = 1024  # edited")
	e.press("Run all")
	e.Wait(`![...document.querySelectorAll(".prompt")].some((p) => /[* ]/.test(p.textContent))`)
	e.Wait(`!document.querySelector(".output.error")`)
	e.awaitCharts()
	e.Screenshot("page-charts")
	e.saved()
	f.validate("home/warplab-course/" + transposeNotebook)

	e.MustReload()
	e.ready()
	e.WaitText(".cm-content", "# edited")
	e.awaitCharts()

	download := e.Browser().MustWaitDownload()
	e.press("Export")
	f.write("export.html", string(download()))
	e.Open(f.join("export.html"))
	e.Screenshot("export-top")
	e.Wait(`[...document.querySelectorAll("img, canvas")].some((e) => (e.scrollIntoView(), ` + showsCharts + `))`)
	e.Screenshot("export-charts")
}

func TestPageKeysAndButtons(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "# Other")
	e := f.openEditor(".")
	e.press("New notebook")
	e.WaitText("a[aria-current]", "Untitled")
	e.ready()

	e.retype(0, "kept = 6 * 7")
	e.chord(input.ShiftLeft, input.Enter)
	e.MustInsertText("kep")
	e.Keyboard.MustType(input.Tab)
	e.WaitText(".cm-tooltip-autocomplete", "kept")
	e.MustElement(".cm-tooltip-autocomplete li").MustClick()
	e.chord(input.AltLeft, input.Enter)
	e.WaitText(".output.result", "42")

	e.MustInsertText("GPU")
	e.chord(input.ShiftLeft, input.Tab)
	e.WaitText(".help", "GPU(")
	e.Screenshot("page-help")

	e.retype(2, "print('go')\nwhile True: pass")
	e.chord(input.ControlLeft, input.Enter)
	e.WaitText(".output.stdout", "go")
	e.Keyboard.MustType(input.KeyI, input.KeyI)
	e.WaitText(".output.error", "KeyboardInterrupt")

	e.Keyboard.MustType(input.KeyD, input.KeyD, input.KeyK, input.KeyA, input.KeyM)
	e.Wait(`document.querySelector(".cell.markdown.rendered.selected")`)
	e.Keyboard.MustType(input.Enter)
	e.MustInsertText("# 银行 *conflicts*")
	e.chord(input.ShiftLeft, input.Enter)
	e.WaitText(".rendered .prose h1 em", "conflicts")

	e.press("Restart")
	kerneltest.Eventually(t, "the variables are gone", func() bool {
		e.retype(1, "kept")
		e.press("Run")
		e.Wait(`![...document.querySelectorAll(".prompt")].some((p) => p.textContent == "[*]")`)
		return e.MustHasR(".output.error", "NameError")
	})
	e.Screenshot("page-keys")

	e.press("Rename")
	e.WaitText("a[aria-current]", browsertest.PromptAnswer)
	f.validate(browsertest.PromptAnswer + ".ipynb")
	contains(t, f.read(browsertest.PromptAnswer+".ipynb"), "银行", "kept = 6 * 7", "NameError")
}

func TestPageKeepsWhatItDoesNotKnow(t *testing.T) {
	original, err := os.ReadFile("../../kernel/notebook/testdata/from-nbformat.ipynb")
	must(t, err)
	f := newFolder(t)
	f.write("a.ipynb", string(original))
	e := f.openEditor(".")
	e.Wait(`document.querySelector(".prose img").naturalWidth == 1`)
	e.retype(0, "x = 2\nprint(x)")
	kerneltest.Eventually(t, "the edit is saved", func() bool { return strings.Contains(f.read("a.ipynb"), "x = 2") })
	if got := f.read("a.ipynb"); got != strings.Replace(string(original), "x = 1", "x = 2", 1) {
		t.Errorf("more than the edit changed:\n%s", got)
	}
}

func TestPageNeverOverwritesAnotherTab(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "0")
	first := f.openEditor(".")
	second := editor{first.NewTab(), first.api}
	second.Open(first.api.Address)
	second.ready()
	second.retype(0, "from_second")
	kerneltest.Eventually(t, "the edit is saved", func() bool { return strings.Contains(f.read("a.ipynb"), "from_second") })

	first.MustActivate()
	first.retype(0, "from_first")
	first.WaitText("#banner", "changed on disk or in another tab")
	first.Screenshot("page-conflict")
	first.press("Save mine as a copy")
	first.WaitText("a[aria-current]", "a-copy1")
	contains(t, f.read("a.ipynb"), "from_second")
	contains(t, f.read("a-copy1.ipynb"), "from_first")
}

func TestPageReloadedInMidCellGetsTheRest(t *testing.T) {
	f := newFolder(t)
	f.writeNotebook("a.ipynb", "import time\nprint('before')\nwhile True:\n    try:\n        np.load('gate.npy')\n        break\n"+
		"    except Exception:\n        time.sleep(0.02)\nprint('after')")
	f.write("open.py", "np.save('gate.npy', np.zeros(1))")
	e := f.openEditor(".")
	e.press("Run all")
	e.WaitText(".output", "before")
	e.saved()
	e.MustReload()
	e.ready()
	f.succeed("run", "open.py")
	e.WaitText(".output", "before\nafter")
}

func TestStoredOutputsHaveNoneOfThePagesRights(t *testing.T) {
	const probe = `<script>
		const may = async (action) => { try { await action(); return "allowed" } catch { return "refused" } };
		Promise.all([may(() => parent.document.title), may(() => localStorage.length), may(() => fetch("/api/status?token=secret"))])
			.then((answers) => (document.body.textContent = answers.join()));
	</script>`
	const handler = `<img src="data:," onerror="window.ran = true"><style>#toolbar { display: none }</style>`
	f := newFolder(t)
	f.write("a.ipynb", fmt.Sprintf(`{"nbformat": 4, "nbformat_minor": 4, "metadata": {}, "cells": [
		{"cell_type": "markdown", "source": %[2]q},
		{"cell_type": "code", "source": "", "outputs": [
			{"output_type": "display_data", "data": {"text/html": %[1]q}},
			{"output_type": "display_data", "data": {"text/html": %[2]q}},
			{"output_type": "display_data", "data": {"image/svg+xml": "<svg xmlns='http://www.w3.org/2000/svg' onload='window.ran = true'/>"}},
			{"output_type": "display_data", "data": {"application/javascript": "window.ran = true"}},
			{"output_type": "stream", "name": "stdout", "text": %[2]q}]}]}`, probe, handler))
	e := f.openEditor(".")
	frame := e.MustElement("iframe").MustFrame()
	kerneltest.Eventually(t, "the output's script is refused everything", func() bool {
		answers, err := frame.Eval("() => document.body.textContent")
		return err == nil && answers.Value.Str() == "refused,refused,refused"
	})
	e.WaitText(".output.stdout", "onerror")
	e.Wait(`!window.ran && document.querySelector("#toolbar").clientHeight > 0 && !location.href.includes("secret")`)
}
