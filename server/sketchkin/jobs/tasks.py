"""The jobs that a worker can do. Each carries all it needs, so a worker needs no shared disk."""

from collections.abc import Callable

from msgspec import Struct

from sketchkin.variation.example import Example


class Learn(Struct, frozen=True, tag=True):
    example: Example
    earlier: bytes | None = None

    def run(self, on_progress: Callable[[float], None]) -> bytes:
        from sketchkin.variation.learning import learn

        return learn(self.example, self.earlier, on_progress)


Job = Learn


def warm_up() -> None:
    from sketchkin.variation import learning

    learning.warm_up()
