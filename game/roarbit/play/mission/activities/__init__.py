"""What the child's words do on each planet. `art/planets.toml` names them."""

from roarbit.play.mission.activities.activity import Activity
from roarbit.play.mission.activities.cargo import Cargo
from roarbit.play.mission.activities.feast import Feast
from roarbit.play.mission.activities.growing import Echo, Garden, Robot, Scan
from roarbit.play.mission.activities.rocket import Rocket

ACTIVITIES: dict[str, type[Activity]] = {
    "cargo": Cargo,
    "rocket": Rocket,
    "feast": Feast,
    "robot": Robot,
    "garden": Garden,
    "echo": Echo,
    "scan": Scan,
}
