"""A client that keeps the pattern as a page does."""


class Designer:
    def __init__(self, client):
        self.client, self.pictures = client, {}

    def design(self, **changes):
        pattern = self.client.state["pattern"]
        self.client.edit("pattern", pattern=pattern | {"design": pattern["design"] | changes})
        return self.shown()

    def shown(self):
        """The placements by id, once they are up to date and saved."""
        finished = self.client.errand("arrange", fresh=True)
        assert finished["ok"], finished
        placements = []
        while True:
            part = self.client.wait("arranged")
            assert part["start"] == len(placements)
            placements += part["placements"]
            self.pictures |= part["pictures"]
            if part["done"]:
                self.stamp = part["stamp"]
                return {placement["id"]: placement for placement in placements}

    def tweak(self, motif, do, **fields):
        self.client.edit("motif", stamp=self.stamp, motif=motif, do=do, **fields)
        return self.shown()

    def undone(self, op="undo"):
        self.client.edit(op)
        return self.shown()
