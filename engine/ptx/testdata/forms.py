"""The instructions that are checked against hardware, and their inputs."""

import itertools
import math
import random
import re
import struct
from collections.abc import Iterator

ROWS = 256

# Each line names a set of inputs, then an instruction. <a|b> stands for each choice in turn, and # for the
# width of the instruction's last type. Combinations that PTX does not have are dropped when ptxas refuses them.
PATTERNS = """
int <add|sub|mul.lo|mul.hi|div|rem|min|max>.<u|s><16|32|64> d#, a#, b#;
small <div|rem>.<u|s><16|32|64> d#, a#, b#;
int <add|sub>.sat.s32 d32, a32, b32;
int <add|min|max|min.relu|max.relu>.<u16x2|s16x2> d32, a32, b32;
int <min|max>.relu.s32 d32, a32, b32;
int <mad.lo|mad.hi|mad.hi.sat|sad>.<u|s><16|32|64> d#, a#, b#, c#;
int mul.wide.<u|s>16 d32, a16, b16;
int mul.wide.<u|s>32 d64, a32, b32;
int mad.wide.<u|s>16 d32, a16, b16, c32;
int mad.wide.<u|s>32 d64, a32, b32, c64;
int mul24.<lo|hi>.<u|s>32 d32, a32, b32;
int mad24.<lo|hi|hi.sat>.<u|s>32 d32, a32, b32, c32;
int <neg|abs>.s<16|32|64> d#, a#;
int <not|cnot|brev>.b<16|32|64> d#, a#;
int <and|or|xor>.b<16|32|64> d#, a#, b#;
int <popc|clz>.b<32|64> d32, a#;
int bfind<|.shiftamt>.<u|s><32|64> d32, a#;
int <dp4a|dp2a.lo|dp2a.hi>.<u|s>32.<u|s>32 d32, a32, b32, c32;
int lop3.b32 d32, a32, b32, c32, <0x1a|0x96|0xca|0xe8|0x01>;
int lop3.<and|or>.b32 d32|p, a32, b32, c32, 0x80, c;
int prmt.b32<|.f4e|.b4e|.rc8|.ecl|.ecr|.rc16> d32, a32, b32, c32;
int add.cc.u32 d32, a32, b32; addc.cc.u32 e32, b32, c32; addc.u32 d32, d32, 0;
int sub.cc.u32 d32, a32, b32; subc.cc.u32 e32, b32, c32; subc.u32 d32, d32, 0;
int add.cc.u64 d64, a64, b64; addc.u64 d64, d64, c64;
int mad.lo.cc.u32 d32, a32, b32, c32; madc.hi.cc.u32 e32, a32, b32, c32; addc.u32 d32, d32, 0;
int mov.b32 d32, {b16, a16};
int mov.b64 d64, {a16, b16, c16, a16};
int mov.b64 {_, d16, _, a16}, a64; mov.b32 e32, {a16, a16};
int setp.<eq|ne|lt|le|gt|ge>.<u|s><16|32|64> p|q, a#, b#;
int setp.<lo|hs>.<and|or|xor>.u32 p|q, a32, b32, !c;
int set.lt<|.and>.<u32|f32>.s32 d32, a32, b32<|, c>;
int slct.b32.s32 d32, a32, b32, c32;
int selp.b<16|32|64> d#, a#, b#, c;
small <shl.b|shr.u|shr.s><16|32|64> d#, a#, b32;
small shf.<l|r>.<wrap|clamp>.b32 d32, a32, b32, c32;
small bfe.<u|s><32|64> d#, a#, b32, c32;
small and.b32 b32, b32, 255; and.b32 c32, c32, 255; bfi.b<32|64> d#, a#, 0x12345678, b32, c32;
small bmsk.<wrap|clamp>.b32 d32, b32, c32;
small szext.<wrap|clamp>.<u|s>32 d32, a32, b32;
small and.b32 b32, b32, 31; and.b32 c32, c32, 15; sub.s32 c32, c32, 7; fns.b32 d32, a32, b32, c32;
int cvt<|.sat>.<u|s><8|16|32>.<u|s><8|16|32|64> d32, a64;
int cvt<|.sat>.<u|s>64.<u|s><8|16|32|64> d64, a64;
int cvt.<rn|rz|rm|rp>.f16.<u|s><16|32|64> d16, a#;
int cvt.<rn|rz|rm|rp>.f32.<u|s><8|32|64> d32, a64;
int cvt.<rn|rz|rm|rp>.f64.<u|s><32|64> d64, a#;
int cvt.pack.sat.<u|s>16.s32 d32, a32, b32;
int cvt.pack.sat.<u|s>8.s32.b32 d32, a32, b32, c32;
int <vadd|vsub|vabsdiff|vavrg|vmin|vmax><2|4>.<u32.u32.u32|s32.s32.s32><|.sat|.add> d32, a32, b32, c32;
int vset<2|4>.<u32.u32|s32.s32>.<lt|eq> d32, a32, b32, c32;
int vadd4.u32.u32.u32 d32.b20, a32.b0123, b32.b7704, c32;
int <vadd|vsub|vabsdiff|vmin|vmax>.<u32.u32.u32|s32.s32.s32><|.sat> d32, a32.b1, b32.h1;
int vabsdiff.s32.s32.s32.add d32, a32, b32.b0, c32;
small <vshl|vshr>.u32.u32.u32.<wrap|clamp> d32, a32, b32;
f32 <add|sub|mul|div>.<rn|rz|rm|rp><|.ftz><|.sat>.f32 d32, a32, b32;
f32 fma.<rn|rz|rm|rp><|.ftz><|.sat>.f32 d32, a32, b32, c32;
f32 <sqrt|rcp>.<rn|rz|rm|rp><|.ftz>.f32 d32, a32;
f64 <add|sub|mul|div>.<rn|rz|rm|rp>.f64 d64, a64, b64;
f64 fma.<rn|rz|rm|rp>.f64 d64, a64, b64, c64;
f64 <sqrt|rcp>.<rn|rz|rm|rp>.f64 d64, a64;
f32 <min|max><|.ftz><|.NaN><|.xorsign.abs>.f32 d32, a32, b32;
f64 <min|max|copysign>.f64 d64, a64, b64;
f32 copysign.f32 d32, a32, b32;
f32 <neg|abs><|.ftz>.f32 d32, a32;
f64 <neg|abs>.f64 d64, a64;
f32 testp.<finite|infinite|number|notanumber|normal|subnormal>.f32 p, a32;
f64 testp.<finite|infinite|number|notanumber|normal|subnormal>.f64 p, a64;
f32 setp.<eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan><|.ftz>.f32 p|q, a32, b32;
f64 setp.<eq|ne|lt|le|gt|ge|equ|neu|ltu|leu|gtu|geu|num|nan>.f64 p|q, a64, b64;
f32 slct<|.ftz>.b32.f32 d32, b32, c32, a32;
f32 cvt.<rni|rzi|rmi|rpi><|.ftz>.<u8|s8|u16|s16|u32|s32|f32>.f32 d32, a32;
f32 cvt.<rni|rzi|rmi|rpi>.<u|s>64.f32 d64, a32;
f64 cvt.<rni|rzi|rmi|rpi>.<u16|s16|u32|s32>.f64 d32, a64;
f64 cvt.<rni|rzi|rmi|rpi>.<u|s|f>64.f64 d64, a64;
f32 cvt<.ftz|.sat>.f32.f32 d32, a32;
f32 cvt<|.ftz|.sat>.f64.f32 d64, a32;
f64 cvt.<rn|rz|rm|rp><|.ftz|.sat>.f32.f64 d32, a64;
f32 cvt.<rn|rz|rm|rp><|.relu|.satfinite>.<f16|bf16>.f32 d16, a32;
f32 cvt.<rn|rz><|.relu>.<f16x2|bf16x2>.f32 d32, a32, b32;
f64 cvt.<rn|rz|rm|rp>.<f16|bf16>.f64 d16, a64;
f16 <add|sub|mul><|.ftz><|.sat>.<f16|f16x2> d#, a#, b#;
f16 fma.rn<|.ftz><|.sat|.relu>.<f16|f16x2> d#, a#, b#, c#;
f16 <min|max><|.NaN>.<f16|f16x2> d#, a#, b#;
f16 <neg|abs>.<f16|f16x2> d#, a#;
f16 setp.<lt|geu|eq>.f16 p, a16, b16;
f16 setp.<lt|geu|eq>.f16x2 p|q, a32, b32;
f16 set.<lt|neu>.<u32|f16x2>.f16x2 d32, a32, b32;
f16 set.le.f16.f16 d16, a16, b16;
f16 cvt.<rni|rzi|rmi|rpi>.<f16|s16>.f16 d16, a16;
f16 cvt<.rzi.s32|.rni.u32|.f32>.f16 d32, a16;
f16 cvt<.rzi.s64|.f64>.f16 d64, a16;
bf16 <add|sub|mul|min|max>.<bf16|bf16x2> d#, a#, b#;
bf16 fma.rn<|.relu>.<bf16|bf16x2> d#, a#, b#, c#;
bf16 setp.lt.bf16x2 p|q, a32, b32;
bf16 cvt<.rzi.s32|.f32>.bf16 d32, a16;
f32 <rcp|sqrt|rsqrt|ex2|lg2|tanh>.approx<|.ftz>.f32 d32, a32;
f32 div.<approx|full><|.ftz>.f32 d32, a32, b32;
angle <sin|cos|ex2|tanh>.approx.f32 d32, a32;
f64 <rcp|rsqrt>.approx<|.ftz>.f64 d64, a64;
f16 <ex2|tanh>.approx.<f16|f16x2> d#, a#;
int st.global.u64 [at], a64; atom.global.<add.u|min.u|min.s|max.u|max.s|inc.u|dec.u|and.b|or.b|xor.b|exch.b><32|64> c#, [at], b#; ld.global.u64 d64, [at];
int st.global.u64 [at], a64; atom.global.cas.b<16|32|64> c#, [at], b#, c#; ld.global.u64 d64, [at];
f32 st.global.u32 [at], a32; red.global.add.f32 [at], b32; ld.global.u32 d32, [at];
f64 st.global.u64 [at], a64; red.global.add.f64 [at], b64; ld.global.u64 d64, [at];
f16 st.global.u32 [at], a32; red.global.add.noftz.<f16|f16x2> [at], b#; ld.global.u32 d32, [at];
int st.global.u64 [at], a64; ld.global.<u|s><8|16|32> d64, [at+4];
small shfl.sync.<up|down|bfly|idx>.b32 d32|p, a32, b32, <0|31|0x181f|0x1800|0x1005>, -1;
small setp.lt.u32 q, b32, 60; vote.sync.<all|any|uni>.pred p, !q, -1; vote.sync.ballot.b32 d32, q, -1;
small match.any.sync.b<32|64> d32, b#, -1;
small shr.u32 b32, i, 6; selp.b32 b32, b32, 1, c; match.all.sync.b32 d32|p, b32, -1;
int redux.sync.<add.u|min.u|min.s|max.u|max.s|and.b|or.b|xor.b>32 d32, a32, -1;
int elect.sync d32|p, -1; @!p mov.b32 d32, 0;
small setp.lt.u32 q, b32, 60; bar.red.popc.u32 d32, 0, q; bar.red.<and|or>.pred p, 1, !q;
int mov.u32 d32, <%laneid|%lanemask_eq|%lanemask_lt|%lanemask_le|%lanemask_gt|%lanemask_ge|%ntid.x|%nctaid.y|WARP_SZ>;
int mov.b32 d32, <(3 + 4) * 5 - 1|0x10 / 3|-7 / 2|~5 & 0xff|010 + 0b11|1 == 1 ? 2 : 3>;
int mov.f32 d32, <1.5|-2.5e-3|0f3DCCCCCD|0d3FB999999999999A|1.0 / 3.0>;
"""


def forms() -> Iterator[tuple[str, str]]:
    for line in PATTERNS.strip().splitlines():
        inputs, pattern = line.split(" ", 1)
        parts = [part.split("|") if i % 2 else [part] for i, part in enumerate(re.split("[<>]", pattern))]
        for choice in itertools.product(*parts):
            yield inputs, re.sub(r"[^;]+", with_widths, "".join(choice))


def with_widths(statement: re.Match[str]) -> str:
    opcode = statement[0].split()[0]
    widths = re.findall(r"\d+", opcode) or ["0"]
    return statement[0].replace("#", "32" if opcode.endswith("x2") else widths[-1])


def floats(rng: random.Random, exponent: int, fraction: int) -> list[list[int]]:
    """Bit patterns: all pairs of a few special values, then ties, limits, cancellations and random ones."""
    bias, sign, infinity = 2 ** (exponent - 1) - 1, 1 << exponent + fraction, 2**exponent - 1 << fraction
    one = bias << fraction
    special = [0, sign, 1, one, one | sign, infinity - 1, infinity, infinity | sign, infinity | 1 << fraction - 1]

    def any_value() -> int:
        power = rng.choice([-1, 0, 1, 2, -bias, 1 - bias, bias, 7, 15, 16, 31, 32, 63, 64, -14, -25, -127, 127, rng.randint(-9, 9)])
        short = rng.getrandbits(fraction) & -1 << rng.randrange(fraction + 1)
        digits = rng.choice([rng.getrandbits(fraction), rng.getrandbits(fraction), short, 2**fraction - 1])
        return rng.choice([0, 0, sign]) | min(max(bias + power, 0), 2 * bias) << fraction | digits

    rows = [[a, b, rng.choice(special)] for a in special for b in special]
    rows += [[a, a ^ sign, one] for a in [any_value() for _ in range(8)]]
    rows += [[one + rng.getrandbits(fraction), one + rng.getrandbits(fraction), any_value()] for _ in range(40)]
    return rows + [[any_value() for _ in range(3)] for _ in range(ROWS - len(rows))]


def inputs() -> dict[str, list[list[int]]]:
    rng, all_ones = random.Random(1), 2**64 - 1
    edges = [0, 1, all_ones, 2**15, 2**31 - 1, all_ones << 31 & all_ones, 2**32 - 1, 2**63 - 1, 2**63]

    def integer() -> int:
        return rng.choice([1, 1, -1]) * rng.getrandbits(rng.choice([7, 9, 16, 25, 32, 54, 64, 64])) & all_ones

    def count() -> int:
        return rng.choice([rng.randrange(34), rng.randrange(34), rng.randrange(70), rng.choice([0, 16, 32, 64, 255, 257, all_ones])])

    def packed(rows: list[list[int]]) -> list[list[int]]:
        return [[low | high << 16 for low, high in zip(row, other)] for row, other in zip(rows, reversed(rows))]

    integers = [[a, b, rng.choice(edges)] for a in edges for b in edges]
    return {
        "int": integers + [[integer() for _ in range(3)] for _ in range(ROWS - len(integers))],
        "small": [[integer(), count(), count()] for _ in range(ROWS)],
        "angle": [[*struct.unpack("I", struct.pack("f", rng.uniform(-math.pi, math.pi))), 0, 0] for _ in range(ROWS)],
        "f16": packed(floats(rng, 5, 10)),
        "bf16": packed(floats(rng, 8, 7)),
        "f32": floats(rng, 8, 23),
        "f64": floats(rng, 11, 52),
    }
