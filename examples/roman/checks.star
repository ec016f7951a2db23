def writing(g):
    g.call("to_roman", g.int(-5, 4005))

def reading(g):
    digits = ["", "{0}", "{0}{0}", "{0}{0}{0}", "{0}{1}", "{1}", "{1}{0}", "{1}{0}{0}", "{1}{0}{0}{0}", "{0}{2}"]
    parts = ["M" * g.int(0, 4)] + [g.pick(digits).format(*letters.elems()) for letters in ["CDM", "XLC", "IVX"]]
    parts.insert(g.int(0, 4), g.pick(["", "", "", "", "", "", "", "I", "V", "X", "L", "C", "D", "M", "i"]))
    g.call("from_roman", "".join(parts))
