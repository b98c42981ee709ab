package ptx

import (
	"encoding/binary"
	"slices"

	"warplab/engine/ir"
)

// printf lowers vprintf(format, arguments), where the caller has laid the
// arguments out in local memory. The print instruction's sources are the format's
// address, then the words of the arguments, then the address of every string that
// a pointer among those could lead to.
func (l *lowerer) printf(f *function, site callSite) {
	format, buffer := l.genericArgument(site.args[0], f.params[0]), l.genericArgument(site.args[1], f.params[1])
	text, known := l.stringAt(format)
	formats := [][]directive{parseFormat(text)}
	var texts [][]byte
	var addresses []ir.Operand
	if !known || slices.ContainsFunc(formats[0], func(d directive) bool { return d.verb == 's' }) {
		texts, addresses = l.strings()
	}
	if !known {
		for _, t := range texts {
			formats = append(formats, parseFormat(cString(t)))
		}
	}
	words := l.printedWords(buffer, formats)
	l.Prints = append(l.Prints, func(values []uint64) string {
		var memory []byte
		for _, word := range values[1 : 1+len(words)] {
			memory = binary.LittleEndian.AppendUint32(memory, uint32(word))
		}
		read := func(pointer uint64) string { return stringIn(texts, values[1+len(words):], pointer) }
		if known {
			return render(formats[0], memory, read)
		}
		return render(parseFormat(read(values[0])), memory, read)
	})
	l.emit(ir.Instr{Op: ir.OpPrint, Aux: int32(len(l.Prints) - 1), Src: slices.Concat([]ir.Operand{format}, words, addresses)})
	l.returns(f, site, int64(len(argumentsOf(formats[0]))))
}

func (l *lowerer) genericArgument(o operand, d *declaration) ir.Operand {
	if d.typ.Size() == 8 {
		return l.argument(o, ir.U64)
	}
	return l.expand(l.argument(o, ir.U32))
}

// printedWords loads the words that any of the formats reads. Padding is left alone, as nothing has written it.
func (l *lowerer) printedWords(buffer ir.Operand, formats [][]directive) (words []ir.Operand) {
	const mostBytes = 32 * 8 // CUDA prints at most 32 arguments
	room, p := mostBytes, place{space: ir.Generic, base: buffer}
	switch root, offset := l.trace(buffer); {
	case root.Kind == ir.KindImm:
		return nil
	case root.Kind == ir.KindAddress && l.Variables[root.Index].Space == ir.Local:
		room, root.Bits = min(room, l.Variables[root.Index].Bytes-offset), 0
		p = place{ir.Local, root, int32(offset)}
	}
	for _, format := range formats {
		for _, arg := range argumentsOf(format) {
			for at := arg.offset; at < arg.offset+arg.bytes && at+4 <= room; at += 4 {
				for len(words) <= at/4 {
					words = append(words, u32(0))
				}
				if words[at/4].Kind == ir.KindImm {
					words[at/4] = l.loadFrom(p.plus(at), ir.U32)
				}
			}
		}
	}
	return words
}

// strings gives the module's string literals, and their generic addresses.
func (l *lowerer) strings() (texts [][]byte, addresses []ir.Operand) {
	l.spend(len(l.unit.variables))
	for _, d := range l.unit.variables {
		if d.typ.Size() != 1 || len(d.values) == 0 || slices.ContainsFunc(d.values, func(v initialValue) bool { return v.value.name != "" }) {
			continue
		}
		if data := l.unit.allocate(d).Data; len(cString(data)) == len(data)-1 {
			address := l.addressOf(l.moduleSymbol(d))
			if address.Class == ir.Class32 {
				address = l.op(ir.OpAdd, ir.U64, l.resize(address, ir.U64), window(ir.Constant, ir.U64))
			}
			texts, addresses = append(texts, data), append(addresses, address)
		}
	}
	return texts, addresses
}

func stringIn(texts [][]byte, addresses []uint64, pointer uint64) string {
	for i, text := range texts {
		if offset := pointer - addresses[i]; offset < uint64(len(text)) {
			return cString(text[offset:])
		}
	}
	if pointer == 0 {
		return "(null)"
	}
	return "(only string literals can be printed)"
}
