"""What the child's words do on each planet. `world/places.toml` names them."""

from roarbit.play.scenes.mission.activities.activity import Activity
from roarbit.play.scenes.mission.activities.cargo import Cargo
from roarbit.play.scenes.mission.activities.feast import Feast
from roarbit.play.scenes.mission.activities.growing import Book, Echo, Garden, Scan

ACTIVITIES: dict[str, type[Activity]] = {
    "cargo": Cargo,
    "feast": Feast,
    "garden": Garden,
    "book": Book,
    "echo": Echo,
    "scan": Scan,
}
