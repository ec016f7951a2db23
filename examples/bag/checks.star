ITEMS = [1, 2, "a"]

def use(g, bag, item):
    g.pick([lambda: bag.count(item), lambda: bag.__len__(), lambda: bag.__contains__(item), lambda: g.get(bag, "kinds"),
            lambda: bag.add(item), lambda: bag.add(item, times = g.int(1, 3)), lambda: bag.remove(item)])()

def methods(g):
    items = g.value("list", g.list(0, 3, lambda: g.pick(ITEMS)))
    bags = g.list(1, 2, lambda: g.new("Bag", items) if g.bool() else g.new("Bag"))
    g.list(1, 10, lambda: use(g, g.pick(bags), g.pick(ITEMS)))
    g.show(items)

def operators(g):
    a, b = [g.new("Bag", g.list(0, 3, lambda: g.pick(ITEMS))) for _ in range(2)]
    g.list(1, 3, lambda: a.__eq__(b) if g.bool() else g.pick([a + b, a, b]).count(g.pick(ITEMS)))
