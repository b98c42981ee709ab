def kernel(name, body):
    return f""".visible .entry {name}(.param .u64 a) {{
    .reg .b32 %t, %x; .reg .b64 %a, %by, %at;
    ld.param.u64 %a, [a]; cvta.to.global.u64 %a, %a; mov.u32 %t, %tid.x;
    {body}
    ret;
}}
"""


with open("three.ptx", "w") as file:
    file.write(".version 8.0\n.target sm_90\n.address_size 64\n")
    file.write(kernel("tensor", "wgmma.fence.sync.aligned;"))
    file.write(kernel("ints", "mul.wide.u32 %by, %t, 4; add.s64 %at, %a, %by; st.global.u32 [%at], %t;"))
    file.write(kernel("low_halves", "mul.wide.u32 %by, %t, 8; add.s64 %at, %a, %by; st.global.u32 [%at], %t;"))
module = load_ptx("three.ptx")

# A kernel that is refused leaves its neighbours alone.
raises(CompileError, "line 7: ", lambda: module["tensor"][1, 1](np.zeros(1)))
raises(CompileError, "wgmma", lambda: module["tensor"].registers)

# With no C++ signature, the step between elements tells int from long long.
raises(LaunchError, "reads it as int32", lambda: module["ints"][1, 4](np.zeros(4, np.int64)))
for name, dtype in (("ints", np.int32), ("low_halves", np.int64)):
    a = np.zeros(4, dtype)
    module[name][1, 4](a)
    assert a.tolist() == [0, 1, 2, 3]
