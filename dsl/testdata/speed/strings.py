def table():
    text = ""
    for i in range(100_000):
        text += f"{i:>6} {i / 7:8.2f} row\n"
    words = 0
    for line in text.splitlines():
        words += len(line.split()) + line.upper().count("R")
    return words, len(",".join(str(i) for i in range(200_000)))


print(table())
