"""Estimates of what a replay does not record: a player's money, and a Zerg's larvae."""

from broodcase.game.items import Item

# Per worker and frame, as measured on OpenBW: a patch's first worker, its second and third, and on gas.
FIRST_MINER = 0.0455
LATER_MINER = 0.025
GAS_MINER = 0.0667
PATCHES_PER_BASE = 8
SCOUT_FRAME = 2400  # from about here on, one worker is always away
GAS_TO_SPARE = 400  # with this much unspent, a player is taken to have sent the gas workers to minerals

LARVA_FRAMES = 342
MAX_LARVAE = 3


class Purse:
    """A player's estimated money. Income follows the workers, bases and refineries made; no worker dies."""

    def __init__(self) -> None:
        self.minerals, self.gas = 50.0, 0.0
        self.earned = 0.0
        self.overdrawn = 0.0  # what was spent beyond the estimate
        self.workers, self.bases, self.refineries = 4, 1, 0
        self._frame = 60  # the first workers have to walk out

    def advance(self, frame: int) -> None:
        if (frames := frame - self._frame) > 0:
            on_gas = min(3 * self.refineries, self.workers // 2) if self.gas < GAS_TO_SPARE else 0
            miners, patches = (
                max(0, self.workers - on_gas - (frame > SCOUT_FRAME)),
                PATCHES_PER_BASE * self.bases,
            )
            first = min(miners, patches)
            minerals = frames * (first * FIRST_MINER + min(miners - first, 2 * patches) * LATER_MINER)
            gas = frames * on_gas * GAS_MINER
            self.minerals += minerals
            self.gas += gas
            self.earned += minerals + gas
            self._frame = frame

    def shortfall(self, item: Item) -> float:
        return max(0.0, item.minerals - self.minerals) + max(0.0, item.gas - self.gas)

    def pay(self, item: Item) -> None:
        self.overdrawn += self.shortfall(item)
        self.minerals = max(0.0, self.minerals - item.minerals)
        self.gas = max(0.0, self.gas - item.gas)

    def refund(self, item: Item) -> None:
        self.minerals += item.minerals
        self.gas += item.gas


class Larvae:
    """The larvae of all of a player's hatcheries. A replay does not tell which hatchery a larva is from."""

    def __init__(self) -> None:
        self._births = [[0] * MAX_LARVAE]  # per hatchery: the frames of its next three larvae

    @property
    def next_frame(self) -> int:
        return min(self._births)[0]

    def add_hatchery(self, frame: int) -> None:
        self._births.append([frame + LARVA_FRAMES * number for number in range(MAX_LARVAE)])

    def take(self, frame: int) -> None:
        births = min(self._births)
        births[:] = *births[1:], max(births[-1], frame) + LARVA_FRAMES
