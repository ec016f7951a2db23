def stretch(g):
    return [g.pick([97, 98, 0, 10, 255])] * g.pick([1, 2, 3, 255, 256, 600])

def compressing(g):
    stretches = g.list(0, 5, stretch)
    name = g.pick(["in.txt", "my notes", "-it's"])
    g.file(name, bytes([byte for each in stretches for byte in each]))
    g.run(name, "out.rle")

def mistakes(g):
    g.file("in.txt", "abc")
    g.run(g.pick([[], ["in.txt"], ["in.txt", "out.rle", "more"], ["missing.txt", "out.rle"], ["in.txt", "no/out.rle"]]))
