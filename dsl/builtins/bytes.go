package builtins

import (
	"encoding/hex"
	"math/big"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"warplab/dsl/object"
)

func init() {
	object.BytesType.Constructor("bytes(source=0, encoding=...)", newBytes).Define(
		object.Method("decode(encoding='utf-8')", "Returns the text that the bytes encode.",
			func(t *thread, b object.Bytes, a args) value { return decode(string(b), encodingName(t, a[0])) }),
		object.Method("hex()", "Returns two hexadecimal digits for each byte.", func(t *thread, b object.Bytes, _ args) value {
			t.ReserveString(2 * len(b))
			return object.Str(hex.EncodeToString([]byte(b)))
		}),
	)
}

// encodingName returns "utf8", "utf8sig" or "ascii".
func encodingName(t *thread, v value) string {
	name := strings.NewReplacer("-", "", "_", "").Replace(strings.ToLower(t.Text(v)))
	if name != "utf8" && name != "utf8sig" && name != "ascii" {
		panic(object.LookupError.Errorf("the encoding %s is not supported; use 'utf-8'", t.Repr(v)))
	}
	return name
}

func isNotASCII(c rune) bool { return c > unicode.MaxASCII }

const byteOrderMark = "\ufeff"

func encode(text, encoding string) object.Bytes {
	if encoding == "ascii" && strings.ContainsFunc(text, isNotASCII) {
		panic(object.UnicodeEncodeError.Errorf("'ascii' codec can't encode the text"))
	} else if encoding == "utf8sig" {
		text = byteOrderMark + text
	}
	return object.Bytes(text)
}

func decode(data, encoding string) object.Str {
	if !utf8.ValidString(data) || encoding == "ascii" && strings.ContainsFunc(data, isNotASCII) {
		panic(object.UnicodeDecodeError.Errorf("the bytes are not valid %s text", encoding))
	} else if encoding == "utf8sig" {
		data = strings.TrimPrefix(data, byteOrderMark)
	}
	return object.Str(data)
}

func newBytes(t *thread, a args) value {
	if text, ok := a[0].(object.Str); ok && a[1] == nil {
		panic(object.TypeError.Errorf("string argument without an encoding"))
	} else if ok {
		return encode(string(text), encodingName(t, a[1]))
	}
	if n, ok := a[0].(object.Int); ok {
		return t.Binary(object.Mul, object.Bytes("\x00"), n)
	}
	var data []byte
	for _, item := range t.Items(a[0]) {
		n, ok := item.(object.Int)
		if !ok || n < 0 || n > 255 {
			panic(object.ValueError.Errorf("bytes must be ints in range(0, 256)"))
		}
		data = append(data, byte(n))
	}
	return object.Bytes(data)
}

func inOrder(t *thread, data []byte, order value) []byte {
	if t.Text(order) == "little" {
		slices.Reverse(data)
	} else if t.Text(order) != "big" {
		panic(object.ValueError.Errorf("byteorder must be either 'little' or 'big'"))
	}
	return data
}

func toBytes(t *thread, self value, a args) value {
	n, length := bigOf(t, self), t.Int(a[0])
	t.ReserveString(length)
	magnitude, room := n, 8*length
	if t.Truth(a[2]) && n.Sign() != 0 {
		if room--; n.Sign() < 0 {
			magnitude = new(big.Int).Not(n)
			n = new(big.Int).Add(n, new(big.Int).Lsh(big.NewInt(1), uint(8*length)))
		}
	} else if n.Sign() < 0 {
		panic(object.OverflowError.Errorf("can't convert negative int to unsigned"))
	}
	if magnitude.BitLen() > room {
		panic(object.OverflowError.Errorf("int too big to convert"))
	}
	return object.Bytes(inOrder(t, n.FillBytes(make([]byte, length)), a[1]))
}

func fromBytes(t *thread, a args) value {
	data := inOrder(t, []byte(newBytes(t, args{object.Tuple(t.Items(a[0])), nil}).(object.Bytes)), a[1])
	t.CheckBits(8 * float64(len(data)))
	n := new(big.Int).SetBytes(data)
	if t.Truth(a[2]) && len(data) > 0 && data[0] >= 0x80 {
		n.Sub(n, new(big.Int).Lsh(big.NewInt(1), uint(8*len(data))))
	}
	return object.NewBig(n)
}
