import backtrack as bt


class Queens:
    """Place n queens so that none attacks another."""

    def __init__(self, n):
        self.n = n
        self.columns = []

    def candidates(self):
        return range(self.n)

    def allows(self, column):
        row = len(self.columns)
        return all(column != c and abs(column - c) != row - r for r, c in enumerate(self.columns))

    def apply(self, column):
        self.columns.append(column)

    def undo(self, column):
        self.columns.pop()

    def is_complete(self):
        return len(self.columns) == self.n


if __name__ == "__main__":
    bt.main(Queens)
