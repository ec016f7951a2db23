def writing(g):
    g.call("to_roman", g.int(1, 3999))

def reading(g):
    digits = ["", "a", "aa", "aaa", "ab", "b", "ba", "baa", "baaa", "ac"]
    parts = [g.pick(digits).replace("a", a).replace("b", b).replace("c", c) for a, b, c in ["CDM".elems(), "XLC".elems(), "IVX".elems()]]
    g.call("from_roman", "M" * g.int(0, 3) + "".join(parts) or "I")
