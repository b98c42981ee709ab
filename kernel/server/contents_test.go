package server_test

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func textFile(content string) object {
	return object{"type": "file", "format": "text", "content": content}
}

func TestNotebookSurvivesOpeningAndSaving(t *testing.T) {
	f := start(t)
	original, err := os.ReadFile("../notebook/testdata/from-nbformat.ipynb")
	must(t, err)
	f.write("银行 1.ipynb", string(original))
	const path = "/api/contents/银行%201.ipynb"
	_, model, err := f.Try("GET", path, nil)
	must(t, err)
	if !strings.Contains(string(model), `"source":"x = 1\nprint(x)"`) {
		t.Errorf("lines are not joined: %s", model)
	}
	f.Call("PUT", path, json.RawMessage(model), 200)
	expect(t, "file", f.read("银行 1.ipynb"), strings.ReplaceAll(string(original), "\r\n", "\n"))

	f.Call("PUT", path, object{"type": "notebook", "content": object{"cells": 1}}, 400)
	f.Call("PUT", path, object{"type": "file", "format": "text"}, 400)
	expect(t, "file after bad saves", f.read("银行 1.ipynb"), strings.ReplaceAll(string(original), "\r\n", "\n"))
	f.Call("GET", "/nbconvert/html/银行%201.ipynb", nil, 200)
}

func TestSaveNeverOverwritesAnUnseenChange(t *testing.T) {
	f := start(t)
	const path = "/api/contents/a.txt"
	opened := f.With("If-None-Match", "*").Call("PUT", path, textFile("one"), 201)["hash"].(string)
	f.With("If-None-Match", "*").Call("PUT", path, textFile("no"), http.StatusPreconditionFailed)
	saved := f.With("If-Match", opened).Call("PUT", path, textFile("two"), 200)["hash"].(string)
	f.With("If-Match", opened).Call("PUT", path, textFile("from another tab"), http.StatusPreconditionFailed)
	f.write("a.txt", "own") // the same size, and perhaps the same time stamp
	f.With("If-Match", saved).Call("PUT", path, textFile("no"), http.StatusPreconditionFailed)
	expect(t, "file", f.read("a.txt"), "own")
}

func TestCreateRenameAndDelete(t *testing.T) {
	f := start(t)
	create := func(body object) any { return f.Call("POST", "/api/contents", body, 201)["path"] }
	expect(t, "first", create(object{"type": "notebook"}), "Untitled.ipynb")
	expect(t, "second", create(object{"type": "notebook"}), "Untitled1.ipynb")
	expect(t, "copy", create(object{"copy_from": "Untitled.ipynb"}), "Untitled-Copy.ipynb")
	expect(t, "script", create(object{"type": "file", "ext": ".py"}), "untitled.py")
	expect(t, "folder", create(object{"type": "directory"}), "Untitled Folder")
	f.Call("PATCH", "/api/contents/Untitled.ipynb", object{"path": "Untitled1.ipynb"}, http.StatusConflict)
	f.Call("PATCH", "/api/contents/Untitled.ipynb", object{"path": "Untitled Folder/a.ipynb"}, 200)
	f.Call("DELETE", "/api/contents/Untitled%20Folder", nil, http.StatusConflict)
	f.Call("DELETE", "/api/contents/untitled.py", nil, 204)
	f.Call("GET", "/api/contents/untitled.py", nil, 404)
	expect(t, "listed", len(f.Call("GET", "/api/contents", nil, 200)["content"].([]any)), "3")

	f.Call("PUT", "/api/contents/a.npy", object{"type": "file", "format": "base64", "content": "k05V"}, 201)
	expect(t, "binary", f.Call("GET", "/api/contents/a.npy", nil, 200)["content"], "k05V")
}

func TestNothingOutsideTheFolderIsReached(t *testing.T) {
	f := start(t)
	f.write("../secret.txt", "secret")
	f.write(".hidden", "secret")
	f.write("mine.txt", "mine")
	paths := []string{"%2e%2e/secret.txt", "..%2fsecret.txt", "a/%2e%2e/%2e%2e/secret.txt", ".hidden"}
	if runtime.GOOS != "windows" {
		must(t, os.Symlink("../secret.txt", filepath.Join(f.dir, "link.txt")))
		must(t, os.Symlink(filepath.Dir(f.dir), filepath.Join(f.dir, "up")))
		must(t, os.Symlink("../new.txt", filepath.Join(f.dir, "dangling.txt")))
		paths = append(paths, "link.txt", "up/secret.txt", "up/new.txt", "dangling.txt")
		f.Call("DELETE", "/api/contents/up/secret.txt", nil, 403)
		f.Call("PATCH", "/api/contents/mine.txt", object{"path": "up/new.txt"}, 403)
		f.Call("POST", "/api/contents", object{"copy_from": "link.txt"}, 403)
	}
	for _, path := range paths {
		f.Call("GET", "/api/contents/"+path, nil, 403)
		f.Call("GET", "/nbconvert/html/"+path, nil, 403)
		f.Call("PUT", "/api/contents/"+path, textFile("changed"), 403)
	}
	f.Call("PATCH", "/api/contents/mine.txt", object{"path": "../new.txt"}, 403)
	f.Call("POST", "/api/contents", object{"copy_from": "../secret.txt"}, 403)
	expect(t, "listed", len(f.Call("GET", "/api/contents", nil, 200)["content"].([]any)), "1")
	expect(t, "secret", f.read("../secret.txt"), "secret")
	outside, err := os.ReadDir(filepath.Dir(f.dir))
	must(t, err)
	expect(t, "files outside", len(outside), "2")
}

func TestSaveKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs links and permission bits")
	}
	f := start(t)
	f.write("real.txt", "old")
	must(t, os.Symlink("real.txt", filepath.Join(f.dir, "link.txt")))
	f.Call("PUT", "/api/contents/link.txt", textFile("new"), 200)
	info, err := os.Stat(filepath.Join(f.dir, "real.txt"))
	must(t, err)
	expect(t, "target", f.read("real.txt")+" "+info.Mode().String(), "new -rw-------")
	must(t, os.Chmod(filepath.Join(f.dir, "real.txt"), 0o400))
	f.Call("PUT", "/api/contents/real.txt", textFile("no"), 403)
}
