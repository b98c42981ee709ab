class Point:
    def __init__(self, x, y):
        self.x = x
        self.y = y

    def moved(self, d):
        return Point(self.x + d, self.y - d)


def walk():
    p = Point(0, 0)
    for i in range(500_000):
        p = p.moved(i & 3)
    return p.x


print(walk())
