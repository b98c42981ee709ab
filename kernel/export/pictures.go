package export

import (
	"encoding/base64"
	"net/url"
	"os"
	"path"
	"strings"

	"warplab/kernel/notebook"
	"warplab/kernel/textfile"
)

const maxPicture = 8 << 20

// pictureTypes is in order of preference.
var pictureTypes = []struct{ extension, mime string }{
	{".svg", "image/svg+xml"}, {".png", "image/png"}, {".jpg", "image/jpeg"},
	{".jpeg", "image/jpeg"}, {".gif", "image/gif"}, {".webp", "image/webp"},
}

// PicturesIn finds picture files relative to a folder inside root.
func PicturesIn(root *os.Root, folder string) Pictures {
	return func(destination string) string {
		name := path.Join(folder, unescapePath(destination))
		for _, kind := range pictureTypes {
			if !strings.EqualFold(path.Ext(name), kind.extension) {
				continue
			}
			if info, err := root.Stat(name); err != nil || !info.Mode().IsRegular() {
				return ""
			}
			file, err := root.Open(name)
			if err != nil {
				return ""
			}
			data, err := textfile.Read(file, maxPicture)
			file.Close()
			if err == nil {
				return dataURL(kind.mime, base64.StdEncoding.EncodeToString(data))
			}
		}
		return ""
	}
}

// pictureURL returns a bundle's best picture, or "".
func pictureURL(bundle notebook.Object) string {
	for _, kind := range pictureTypes {
		content, ok := bundle[kind.mime].(string)
		if !ok {
			continue
		}
		// A notebook holds SVG as text, except that pasting one stores base64.
		if strings.Contains(content, "<") {
			content = base64.StdEncoding.EncodeToString([]byte(content))
		}
		return dataURL(kind.mime, strings.Join(strings.Fields(content), ""))
	}
	return ""
}

func dataURL(mime, encoded string) string { return "data:" + mime + ";base64," + encoded }

func unescapePath(escaped string) string {
	if name, err := url.PathUnescape(escaped); err == nil {
		return name
	}
	return escaped
}
