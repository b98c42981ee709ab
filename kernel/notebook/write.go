package notebook

import (
	"encoding/json/jsontext"
	"encoding/json/v2"
	"maps"
	"slices"
	"strings"
)

// Encode returns the file's bytes, laid out as Jupyter does, so that saving from
// either makes no noise in version control.
func (n *Notebook) Encode() ([]byte, error) {
	file, err := json.Marshal(n.tree(splitLines), json.Deterministic(true), jsontext.AllowInvalidUTF8(true), jsontext.WithIndent(" "))
	return append(file, '\n'), err
}

// Model returns the notebook as Jupyter's contents API carries it, with whole
// strings in place of lists of lines.
func (n *Notebook) Model() Object {
	return n.tree(func(_ string, value any) any { return value })
}

// A textForm rewrites one possibly multi-line value of the given MIME type.
type textForm func(mime string, value any) any

func (n *Notebook) tree(form textForm) Object {
	n.ensureIDs()
	cells := make([]Object, len(n.Cells))
	for i, c := range n.Cells {
		cells[i] = c.tree(form)
		if n.Minor >= firstMinorWithIDs {
			cells[i]["id"] = c.ID
		}
	}
	top := Object{"nbformat": 4, "nbformat_minor": n.Minor, "metadata": n.Metadata, "cells": cells}
	maps.Copy(top, n.unknown)
	return top
}

func (c *Cell) tree(form textForm) Object {
	object := Object{}
	maps.Copy(object, c.unknown)
	object["cell_type"], object["metadata"], object["source"] = c.Type, c.Metadata, form("text/plain", c.Source)
	if attachments, ok := object["attachments"].(Object); ok {
		object["attachments"] = mapAttachmentText(attachments, form)
	}
	if c.Type != Code {
		return object
	}
	object["execution_count"] = nil
	if c.Count > 0 {
		object["execution_count"] = c.Count
	}
	outputs := make([]Object, len(c.Outputs))
	for i, output := range c.Outputs {
		outputs[i] = mapOutputText(output, form)
	}
	object["outputs"] = outputs
	return object
}

func mapOutputText(output Object, form textForm) Object {
	output = maps.Clone(output)
	if text, ok := output["text"]; ok {
		output["text"] = form("text/plain", text)
	}
	if data, ok := output["data"]; ok {
		output["data"] = mapBundleText(data, form)
	}
	return output
}

func mapAttachmentText(attachments Object, form textForm) Object {
	mapped := make(Object, len(attachments))
	for name, bundle := range attachments {
		mapped[name] = mapBundleText(bundle, form)
	}
	return mapped
}

func mapBundleText(value any, form textForm) any {
	bundle, ok := value.(Object)
	if !ok {
		return value
	}
	mapped := make(Object, len(bundle))
	for mime, content := range bundle {
		mapped[mime] = form(mime, content)
	}
	return mapped
}

// splitLines stores text as a list of lines, for the types that Jupyter splits.
func splitLines(mime string, value any) any {
	text, ok := value.(string)
	isText := strings.HasPrefix(mime, "text/") && !strings.HasSuffix(mime, "+json") ||
		mime == "application/javascript" || mime == "image/svg+xml"
	if !ok || !isText {
		return value
	}
	return slices.AppendSeq([]string{}, strings.Lines(text))
}
